#include "translator/foreign/bounds.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <set>
#include <unordered_map>

#include "translator/rules/foreign.h"

namespace esslc::foreign {
namespace {

constexpr std::size_t max_tokens = 200'000;
constexpr std::size_t max_nesting = 256;
constexpr std::size_t max_tree_depth = 4096;
constexpr std::size_t max_list_length = 16'384;  // well inside what a SPIR-V instruction holds
constexpr std::size_t max_callees = 2048;
constexpr std::size_t max_labels = 4096;
constexpr std::size_t max_dimensions = 16;
constexpr double max_members = 65'536;
constexpr double max_parts = 1U << 28U;
constexpr double max_parts_used = 262'144;

struct Excess {
  std::size_t index;
  std::string what;
};

bool is_opener(std::string_view token) { return is_one_of(token, {"(", "[", "{"}); }
bool is_closer(std::string_view token) { return is_one_of(token, {")", "]", "}"}); }

// Each operator, bracket and `else` may add a level to the tree, until its statement, its argument
// or its element of a list ends.
std::optional<Excess> find_deep_tree(const Shader& shader) {
  struct Level {
    std::size_t outside = 0;  // the depth at its opening bracket
    std::size_t current = 0;
    std::size_t deepest = 0;
    bool is_list = true;  // its commas are no operators
  };
  std::vector<Level> levels(1);
  for (std::size_t i = 0; i < shader.size(); ++i) {
    const std::string_view token = shader[i];
    const std::string_view before = shader[i - 1];
    if (is_closer(token) && levels.size() > 1) {
      const std::size_t inside = levels.back().deepest;
      levels.pop_back();
      levels.back().current = std::max(levels.back().current, inside);
    }
    Level& level = levels.back();
    if (token == "else" || token == "do" ||
        !(is_name(token) || is_digit(token.back()) || is_digit(token.front()))) {
      ++level.current;
    }
    level.deepest = std::max(level.deepest, level.current);
    if (level.outside + level.current > max_tree_depth) {
      return Excess{i, fmt::format("this statement has more than {} operators", max_tree_depth)};
    }
    const bool ends_statement = (token == ";" || token == "}" || token.starts_with('#')) &&
                                !is_one_of(shader[i + 1], {"else", "while"});
    if (ends_statement || (token == "," && level.is_list)) level.current = 0;
    if (!is_opener(token)) continue;
    const bool is_call =
        before == "]" || (is_name(before) && !is_one_of(before, {"if", "for", "while", "switch",
                                                                 "return", "else", "do", "case"}));
    const bool is_list =
        token == "(" ? is_call
                     : token == "{" && (before == "=" || (level.is_list && levels.size() > 1));
    levels.push_back({.outside = level.outside + level.current, .is_list = is_list});
    if (levels.size() > max_nesting + 1) {
      return Excess{i, fmt::format("brackets nest more than {} deep", max_nesting)};
    }
  }
  return std::nullopt;
}

// glslang compares each call with every other, and each label too.
std::optional<Excess> find_many_branches(const Shader& shader) {
  std::set<std::string_view> functions;
  std::set<std::pair<std::size_t, std::string_view>> calls;
  std::size_t labels = 0;
  for (std::size_t i = 0; i < shader.size(); ++i) {
    if (shader[i] == "case" && ++labels > max_labels) {
      return Excess{i, fmt::format("the shader has more than {} case labels", max_labels)};
    }
    if (shader[i + 1] != "(" || !is_name(shader[i])) continue;
    if (shader.follows_type(i)) {
      functions.insert(shader[i]);
    } else if (functions.contains(shader[i])) {
      calls.emplace(shader.start_of_declaration(i), shader[i]);
    }
    if (calls.size() > max_callees) {
      return Excess{i, fmt::format("more than {} pairs of functions call each other", max_callees)};
    }
  }
  return std::nullopt;
}

// A struct's members and the global scope are lists as well, with semicolons.
std::optional<Excess> find_long_list(const Shader& shader) {
  struct List {
    bool has_semicolons;
    std::size_t length = 0;
  };
  std::vector<List> lists{{true}};
  for (std::size_t i = 0; i < shader.size(); ++i) {
    const std::string_view token = shader[i];
    if (is_opener(token)) lists.push_back({lists.back().has_semicolons && shader[i - 1] != ")"});
    if (is_closer(token) && lists.size() > 1) lists.pop_back();
    List& list = lists.back();
    if (token == ";" && !list.has_semicolons) {
      list.length = 0;
    } else if ((token == "," || token == ";") && ++list.length > max_list_length) {
      return Excess{i,
                    fmt::format("this list has more than {} elements, members or global variables",
                                max_list_length)};
    }
  }
  return std::nullopt;
}

// Roughly, a type. Sizes are doubles so that they cannot wrap.
struct Shape {
  double members = 1;  // at every depth
  double parts = 1;    // the same, with each element of the members' arrays
  std::vector<double> lengths;
  std::optional<double> value;  // of a scalar with an initialiser

  // What is left after so many subscripts.
  double parts_after(std::size_t subscripts) const {
    double total = parts;
    for (std::size_t i = subscripts; i < lengths.size(); ++i) total *= std::max(lengths[i], 1.0);
    return total;
  }
};

// glslang walks a struct's whole tree each time it meets it, and copies and compares arrays element
// by element, so a few lines can ask for exponential work. This follows declarations closely enough
// to see that. It takes a name for its latest declaration.
class SizeEstimate {
 public:
  explicit SizeEstimate(const Shader& shader) : shader_(shader) {}

  std::optional<Excess> find_excess() && {
    for (std::size_t i = 0; i < shader_.size() && !excess_; ++i) {
      const std::string_view token = shader_[i];
      if (is_opener(token)) {
        open(i);
      } else if (is_closer(token)) {
        close(i);
      } else if (token == "," || token == ";") {
        end_declarator(i);
      } else if (is_name(token) && i == levels_.back().declarator) {
        declare(i);
      } else if (is_name(token)) {
        mention(i);
      } else {
        ++parts_met_;
      }
    }
    return excess_;
  }

 private:
  struct Level {
    std::optional<std::string_view> structure;  // its name, if these are its braces
    Shape sum{0, 0};                            // of that struct's members
    std::optional<Shape> type;                  // of the declaration that is being read
    std::size_t declarator = 0;
    double parts_met = 0;  // when that declarator was reached
  };

  void open(std::size_t index) {
    const std::string_view before = shader_[index - 1];
    const bool is_struct =
        shader_[index] == "{" && is_name(before) && !is_one_of(before, {"else", "do"});
    levels_.push_back({.structure = is_struct ? std::optional(before) : std::nullopt});
  }

  void close(std::size_t index) {
    if (levels_.size() == 1) return;
    const Level closed = std::move(levels_.back());
    levels_.pop_back();
    if (!closed.structure) return;
    if (closed.sum.members > max_members) {
      excess_ = {index, fmt::format("this struct has more than {} members, nested ones included",
                                    max_members)};
    }
    if (*closed.structure != "struct") names_[*closed.structure] = closed.sum;
    levels_.back().type = closed.sum;
    levels_.back().declarator = index + 1;
  }

  void declare(std::size_t index) {
    Level& level = levels_.back();
    if (shader_[index + 1] == "{") return;
    Shape shape = level.type.value_or(Shape{});
    const std::size_t end = read_lengths(index + 1, shape.lengths);
    if (is_name(shader_[end])) return mention(index);  // what came before was a qualifier
    if (shape.lengths.size() > max_dimensions || shape.parts_after(0) > max_parts) {
      excess_ = {index, fmt::format("this array has more than {} elements or {} dimensions",
                                    max_parts, max_dimensions)};
      return;
    }
    level.sum.members += shape.members;
    level.sum.parts += shape.parts_after(0);
    level.parts_met = parts_met_;
    if (level.structure) {
      // Which struct's member a name is, is not known where it is used.
      Shape& smallest = members_.try_emplace(shader_[index], shape).first->second;
      if (shape.parts_after(0) < smallest.parts_after(0)) smallest = shape;
    }
    if (!level.structure || shader_[shader_.start_of_declaration(index)] != "struct") {
      names_[shader_[index]] = std::move(shape);
    }
  }

  void end_declarator(std::size_t index) {
    Level& level = levels_.back();
    if (const auto declared = names_.find(shader_[level.declarator]);
        level.type && declared != names_.end()) {
      Shape& shape = declared->second;
      if (shader_[level.declarator + 1] == "=") shape.value = evaluate(level.declarator + 2, index);
      // An array without a length is as large as its initialiser.
      const double each = (parts_met_ - level.parts_met) / shape.parts_after(0);
      if (const auto unsized = std::ranges::find(shape.lengths, 0.0);
          unsized != shape.lengths.end()) {
        *unsized = std::max(each, 1.0);
      }
    }
    if (shader_[index] == ";") level.type.reset();
    level.declarator = level.type ? index + 1 : 0;
  }

  void mention(std::size_t index) {
    const auto& table = shader_[index - 1] == "." ? members_ : names_;
    const auto found = table.find(shader_[index]);
    const Shape unknown;
    const Shape& shape = found == table.end() ? unknown : found->second;
    std::vector<double> subscripts;
    const std::size_t end = read_lengths(index + 1, subscripts);
    const bool is_type = is_name(shader_[end]) && shader_.follows_type(index + 1);
    if (is_type) {
      Level& level = levels_.back();
      level.type = Shape{shape.members, shape.parts, subscripts};
      level.declarator = end;
    }
    const double parts = is_type || shader_[end] == "." ? 0 : shape.parts_after(subscripts.size());
    parts_met_ += parts;
    // Walking a type is cheaper than copying a value, and small things cost what their tokens do.
    const double cost = parts + shape.members / 64;
    if (cost > 64) parts_used_ += cost;
    if (parts_used_ > max_parts_used) {
      excess_ = {
          index,
          fmt::format("the large arrays and structs that are used whole have more than {} elements",
                      max_parts_used)};
    }
  }

  // Of `[2][N + 1][]`, with 0 for what is not known. Gives the index after the last bracket.
  std::size_t read_lengths(std::size_t index, std::vector<double>& lengths) const {
    for (; shader_[index] == "["; index = shader_.closer_of(index) + 1) {
      lengths.push_back(std::abs(evaluate(index + 1, shader_.closer_of(index))));
    }
    return index;
  }

  // Simple arithmetic on numbers and constants. Anything else is 0.
  double evaluate(std::size_t first, std::size_t end) const {
    constexpr std::size_t max_length = 32;
    if (first >= end || end - first > max_length) return 0;
    if (end - first == 1) {
      const auto constant = names_.find(shader_[first]);
      if (constant != names_.end()) return constant->second.value.value_or(0);
      return is_digit(shader_[first].front())
                 ? std::strtod(std::string(shader_[first]).c_str(), nullptr)
                 : 0;
    }
    const std::size_t split = loosest_operator(first, end);
    if (split == end) return shader_[first] == "(" ? evaluate(first + 1, end - 1) : 0;
    const double left = evaluate(first, split);
    const double right = evaluate(split + 1, end);
    switch (shader_[split].front()) {
      case '<': return left * std::exp2(std::min(right, 32.0));
      case '+': return left + right;
      case '-': return left - right;
      case '*': return left * right;
      default: return right == 0 ? 0 : left / right;
    }
  }

  std::size_t loosest_operator(std::size_t first, std::size_t end) const {
    static constexpr std::string_view by_looseness[][2] = {{"<<", "<<"}, {"+", "-"}, {"*", "/"}};
    std::size_t found = end;
    for (const auto& operators : by_looseness) {
      for (std::size_t i = first; i < end;
           i = (is_opener(shader_[i]) ? shader_.closer_of(i) : i) + 1) {
        if (is_one_of(shader_[i], operators)) found = i;
      }
      if (found != end) break;
    }
    return found;
  }

  const Shader& shader_;
  std::vector<Level> levels_{1};
  std::unordered_map<std::string_view, Shape> names_;
  std::unordered_map<std::string_view, Shape> members_;
  double parts_met_ = 0;
  double parts_used_ = 0;
  std::optional<Excess> excess_;
};

std::optional<Excess> find_excess(const Shader& shader) {
  if (shader.size() > max_tokens) {
    return Excess{max_tokens, fmt::format("the shader has more than {} tokens", max_tokens)};
  }
  for (const auto find : {find_deep_tree, find_long_list, find_many_branches}) {
    if (std::optional<Excess> excess = find(shader)) return excess;
  }
  return SizeEstimate(shader).find_excess();
}

}  // namespace

void check_bounds(const Shader& shader, Diagnostics& diagnostics) {
  if (const std::optional<Excess> excess = find_excess(shader)) {
    diagnostics.report(rules::glsl_too_complex, shader.location(excess->index), excess->what);
  }
}

}  // namespace esslc::foreign
