#include "translator/bridge/foreign/minify.h"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "builtins/language/functions.h"
#include "translator/target/glsl_words.h"

namespace esslc::foreign {
namespace {

using Kind = Declaration::Kind;

// Whether the declaration has no qualifier that shows it to the host or to another stage.
bool is_private(const Shader& shader, const Declaration& declared) {
  if (declared.kind != Kind::variable && declared.kind != Kind::function) return false;
  if (shader[declared.name] == "main" || shader[declared.name].starts_with("gl_")) return false;
  for (std::size_t i = declared.start; declared.is_global && i < declared.type; ++i) {
    if (!shader[i].is_one_of("const", "highp", "mediump", "lowp", "precise", "shared")) {
      return false;
    }
  }
  return true;
}

// "a" to "Z", then "a0" and so on, none of which is a keyword.
std::string short_name(std::size_t number) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const std::size_t round = number / letters.size();
  return letters[number % letters.size()] + (round == 0 ? "" : std::to_string(round - 1));
}

class Minifier {
 public:
  explicit Minifier(Rewrite& rewrite)
      : rewrite_(rewrite),
        shader_(rewrite.shader),
        declarations_(rewrite.declarations),
        is_dead_(shader_.size()) {
    for (const Declaration& declared : declarations_.all()) {
      if (declared.kind != Kind::function) continue;
      const Spelling name = shader_[declared.name];
      unreached_[name].push_back(&declared);
      if (!is_private(shader_, declared)) public_functions_.insert(name);
      // The tokens do not tell a call of the user's overload from one of the built-in function.
      if (may_be_builtin_function(name)) overloaded_builtins_.insert(name);
    }
  }

  // Overloads stand and fall together.
  void drop_dead_functions() {
    for (const auto& [name, overloads] : unreached_) {
      for (const Declaration* function : overloads) mark(*function, true);
    }
    std::vector<std::string_view> reached(public_functions_.begin(), public_functions_.end());
    for (std::size_t i = 0; i < shader_.size(); ++i) {
      if (!is_dead_[i] && is_function(i)) reached.push_back(shader_[i]);
    }
    while (!reached.empty()) {
      const auto overloads = unreached_.extract(reached.back());
      reached.pop_back();
      if (!overloads) continue;
      for (const Declaration* function : overloads.mapped()) {
        mark(*function, false);
        for (std::size_t i = function->name; i < function->end; ++i) {
          if (is_function(i)) reached.push_back(shader_[i]);
        }
      }
    }
    for (std::size_t i = 0; i < shader_.size(); ++i) {
      if (is_dead_[i] && !shader_[i].is_directive()) rewrite_.replace(i, "");
    }
  }

  // All that are spelled alike get the same new name, so what hid another still does.
  void shorten_names(std::string_view draw_id_name) {
    std::unordered_set<std::string_view> kept{draw_id_name};
    std::map<std::string_view, std::vector<std::size_t>> by_name;
    for (std::size_t i = 0; i < shader_.size(); ++i) {
      if (is_dead_[i] || !is_name(shader_[i])) continue;
      if (can_rename(i)) {
        by_name[shader_[i]].push_back(i);
      } else if (shader_[i - 1] != ".") {
        kept.insert(shader_[i]);
      }
    }
    std::vector<const std::vector<std::size_t>*> commonest;
    commonest.reserve(by_name.size());
    for (const auto& [name, tokens] : by_name) commonest.push_back(&tokens);
    std::ranges::stable_sort(commonest, std::ranges::greater(),
                             [](const auto* tokens) { return tokens->size(); });
    std::size_t number = 0;
    for (const std::vector<std::size_t>* tokens : commonest) {
      while (kept.contains(short_name(number))) ++number;
      for (const std::size_t index : *tokens) rewrite_.replace(index, short_name(number));
      ++number;
    }
  }

 private:
  void mark(const Declaration& function, bool is_dead) {
    const std::size_t end = function.end + (shader_[function.end] == ";" ? 1 : 0);
    for (std::size_t i = function.start; i < end; ++i) is_dead_[i] = is_dead;
  }

  bool is_function(std::size_t index) const {
    const Declaration* declared = declarations_.referent(index);
    return declared != nullptr && declared->kind == Kind::function;
  }

  bool can_rename(std::size_t index) const {
    const Declaration* declared = declarations_.referent(index);
    if (declared == nullptr || !is_private(shader_, *declared)) return false;
    if (declared->kind != Kind::function) return shader_[index + 1] != "(";
    const Spelling name = shader_[index];
    return !public_functions_.contains(name) && !overloaded_builtins_.contains(name);
  }

  Rewrite& rewrite_;
  const Shader& shader_;
  const Declarations& declarations_;
  std::map<std::string_view, std::vector<const Declaration*>> unreached_;
  std::unordered_set<std::string_view> public_functions_;
  std::unordered_set<std::string_view> overloaded_builtins_;
  std::vector<bool> is_dead_;  // by token
};

}  // namespace

bool may_be_builtin_function(std::string_view name) {
  const auto is_named_so = [name](Overloads overloads) {
    return overloads[0].signature.name() == name;
  };
  static constexpr std::string_view vendors[] = {"AMD",   "ARB", "ARM", "EXT", "HUAWEI", "IMG",
                                                 "INTEL", "KHR", "NV",  "NVX", "OES",    "QCOM"};
  const bool has_vendor_suffix = std::ranges::any_of(
      vendors, [name](std::string_view vendor) { return name.ends_with(vendor); });
  const bool is_of_a_family = name.starts_with("subgroup") || name.starts_with("atomic") ||
                              name.starts_with("imageAtomic") || name.find("pack") <= 2 ||
                              name.find("BitsTo") != std::string_view::npos;
  return has_vendor_suffix || is_of_a_family || find_reserved(name) != Reserved::nowhere ||
         std::ranges::any_of(builtin_functions(), is_named_so);
}

void minify(Rewrite& rewrite, std::string_view draw_id_name) {
  Minifier minifier(rewrite);
  minifier.drop_dead_functions();
  minifier.shorten_names(draw_id_name);
}

}  // namespace esslc::foreign
