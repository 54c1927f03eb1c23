#include "translator/project/output/embed.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "translator/base/format.h"
#include "translator/project/base/paths.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/config/settings.h"
#include "translator/project/output/c_syntax.h"
#include "translator/project/output/embedded_constants.h"

namespace esslc::project {
namespace {

std::string default_prefix(std::string_view header) {
  const std::string_view name = file_name(header);
  const std::string prefix = as_identifier(name.substr(0, name.rfind('.')));
  return is_identifier(prefix) ? prefix : as_identifier("shaders_" + prefix);
}

// sky.vert gives "sky", and quad.vert+blur.frag gives "quad_vert_blur".
std::string_view without_stage(std::string_view name) {
  const auto named = stage_in_name(name);
  return named ? named->stem : name;
}

class Header final : public Product {
 public:
  Header(const Order& order, Ledger& ledger)
      : order_(order),
        ledger_(ledger),
        prefix_(order.to.header_prefix.value_or(default_prefix(*order.to.header))),
        is_binary_(row_of(order.target()).is_binary()) {}

  void take(const Verdict& verdict) override {
    is_whole_ &= verdict.ok;
    if (!is_whole_) return;
    const std::vector<Shader>& shaders = verdict.job->shaders;
    const Shader* namesake = nullptr;
    for (std::size_t i = 0; i < shaders.size(); ++i) {
      if (!gets_output(verdict, i)) continue;
      add_code(shaders[i], verdict.stages[i].outputs, verdict.job->settings->variants);
      if (!namesake || contains(namesake->output_name(), "+")) namesake = &shaders[i];
    }
    if (namesake) add_reflection(*namesake, verdict);
  }

  // A header that lacked a shader would only move the error to the C compiler.
  void finish() override {
    if (!is_whole_ || owners_.empty()) return;
    const std::string_view target = name_of(order_.target());
    const std::string guard = fmt::format("ESSLC_EMBEDDED_{}_{}_{}", prefix_, first_name_, target);
    body_.insert(
        0, fmt::format("/* Written by esslc for the target {0}. Do not edit. */\n"
                       "#ifndef {1}\n#define {1}\n\n#include <stddef.h>\n#include <stdint.h>\n",
                       target, guard));
    ledger_.write(*order_.to.header, body_ += "\n#endif\n");
  }

 private:
  std::string_view element_type() const { return is_binary_ ? "uint32_t" : "char"; }

  std::string name_for(std::string_view name) const {
    const std::string rest = as_identifier(name);
    return rest.empty() ? prefix_ : prefix_ + '_' + rest;
  }

  const std::string& claim(std::string name, const Shader& shader) {
    const auto [owner, is_new] = owners_.try_emplace(std::move(name), shader.title());
    if (is_new) return owner->first;
    fail(Problem::usage, shader.path,
         fmt::format("in the header, `{}` would be both its name and that of `{}`", owner->first,
                     owner->second),
         "rename one of them, or give them separate headers");
  }

  void add_array(const std::string& name, const std::string& output) {
    body_ += fmt::format("\nstatic const {} {}[] =", element_type(), name);
    (is_binary_ ? append_words_initialiser : append_text_initialiser)(body_, output);
    body_ += ";\n";
  }

  void add_code(const Shader& shader, const Outputs& outputs, const Variants& variants) {
    const std::string name = claim(name_for(shader.output_name()), shader);
    if (first_name_.empty()) first_name_ = as_identifier(shader.output_name());
    const std::vector<std::string>& distinct = outputs.distinct();
    if (!variants.has_axes()) {
      add_array(name, distinct[0]);
      body_ +=
          fmt::format("enum {{ {} = {} }};\n", claim(name + "_size", shader), distinct[0].size());
      return;
    }
    for (std::size_t i = 0; i < distinct.size(); ++i) {
      add_array(claim(fmt::format("{}_{}", name, i), shader), distinct[i]);
    }
    body_ += fmt::format(
        "\nstatic const struct {0}_variant {{\n  const char* defines;\n  const {1}* code;\n"
        "  size_t size;\n}} {0}_variants[] = {{\n",
        name, element_type());
    for (std::size_t variant = 0; variant < variants.count(); ++variant) {
      const std::size_t index = outputs.index_of(variant);
      body_ += fmt::format("  {{{}, {}_{}, {}}},\n", string_literal(variants.describe(variant)),
                           name, index, distinct[index].size());
    }
    body_ += fmt::format("}};\nenum {{ {}_variant_count = {} }};\n", name, variants.count());
  }

  // With variants, each constant is an array with an item for each: -1 or NULL where it is absent.
  void add_reflection(const Shader& namesake, const Verdict& verdict) {
    const bool has_axes = verdict.job->settings->variants.has_axes();
    const Options& options = verdict.job->settings->options;
    const std::size_t count = verdict.reflections.size();
    std::map<std::string, std::vector<std::string>> columns;
    for (std::size_t variant = 0; variant < count; ++variant) {
      for (const auto& [key, value] : constants_of(verdict.reflections[variant], options)) {
        const char* absent = value.starts_with('"') ? "NULL" : "-1";
        columns.try_emplace(key, count, absent).first->second[variant] = value;
      }
    }
    const std::string subject = program_name(namesake, *verdict.job);
    body_ += '\n';
    for (const auto& [key, values] : columns) {
      const std::string& name = claim(fmt::format("{}_{}", subject, key), namesake);
      const bool is_text = values[0].starts_with('"') || values[0] == "NULL";
      if (!has_axes) {
        body_ += fmt::format("#define {} {}\n", name, values[0]);
        continue;
      }
      body_ += fmt::format("static const {} {}[] =", is_text ? "char* const" : "int32_t", name);
      append_list_initialiser(body_, values);
      body_ += ";\n";
    }
  }

  // The stem, if both stages are here and it is free. Else the stage's whole name, so that two
  // headers with a stage each can be included together.
  std::string program_name(const Shader& namesake, const Job& job) {
    const bool has_both =
        job.is_program() && std::ranges::none_of(job.shaders, [](const Shader& s) {
          return s.origin == Origin::partner;
        });
    std::string stem = name_for(without_stage(namesake.output_name()));
    return has_both && programs_.insert(stem).second ? stem : name_for(namesake.output_name());
  }

  const Order& order_;
  Ledger& ledger_;
  std::string prefix_;
  bool is_binary_;
  bool is_whole_ = true;
  std::string first_name_;
  std::string body_;
  std::unordered_map<std::string, std::string> owners_;
  std::unordered_set<std::string> programs_;
};

}  // namespace

std::unique_ptr<Product> make_header(const Order& order, Ledger& ledger) {
  return std::make_unique<Header>(order, ledger);
}

}  // namespace esslc::project
