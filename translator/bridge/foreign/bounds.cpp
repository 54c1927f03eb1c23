#include "translator/bridge/foreign/bounds.h"

#include <algorithm>
#include <set>
#include <unordered_set>
#include <vector>

#include "translator/base/format.h"

namespace esslc::foreign {
namespace {

constexpr std::size_t max_tokens = 200'000;
constexpr std::size_t max_nesting = 256;
constexpr std::size_t max_tree_depth = 4096;
constexpr std::size_t max_list_length = 16'384;  // well inside what a SPIR-V instruction holds
constexpr std::size_t max_callees = 2048;
constexpr std::size_t max_labels = 4096;
constexpr std::size_t max_constants = 16'384;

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
    const Spelling token = shader[i];
    const Spelling before = shader[i - 1];
    if (token.is_closer() && levels.size() > 1) {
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
    const bool ends_statement = (token == ";" || token == "}" || token.is_directive()) &&
                                !shader[i + 1].is_one_of("else", "while");
    if (ends_statement || (token == "," && level.is_list)) level.current = 0;
    if (!token.is_opener()) continue;
    const bool is_call =
        before == "]" || (is_name(before) && !before.is_one_of("if", "for", "while", "switch",
                                                               "return", "else", "do", "case"));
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
  std::vector<bool> is_function(shader.word_limit());
  std::set<std::pair<std::size_t, WordId>> calls;
  std::size_t labels = 0;
  for (std::size_t i = 0; i < shader.size(); ++i) {
    if (shader[i] == "case" && ++labels > max_labels) {
      return Excess{i, fmt::format("the shader has more than {} case labels", max_labels)};
    }
    if (shader[i + 1] != "(" || !is_name(shader[i])) continue;
    if (shader.follows_type(i)) {
      is_function[index_of(shader.word(i))] = true;
    } else if (is_function[index_of(shader.word(i))]) {
      calls.emplace(shader.start_of_declaration(i), shader.word(i));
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
  if (shader.size() <= max_list_length) return std::nullopt;
  std::vector<List> lists{{true}};
  for (std::size_t i = 0; i < shader.size(); ++i) {
    const Spelling token = shader[i];
    if (token.is_opener()) lists.push_back({lists.back().has_semicolons && shader[i - 1] != ")"});
    if (token.is_closer() && lists.size() > 1) lists.pop_back();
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

bool is_constant_operand(const Declarations& declarations, std::size_t index) {
  const Spelling token = declarations.shader[index];
  if (is_digit(token.front()) || (token.front() == '.' && token.size() > 1)) return true;
  const Declaration* named = declarations.referent(index);
  return named != nullptr && named->initialiser && declarations.has_qualifier(*named, "const");
}

bool takes_strings(Spelling callee) {
  return callee.is_one_of("debugPrintfEXT", "abortEXT") || callee.starts_with("spirv_");
}

}  // namespace

std::optional<Excess> find_excess(const Shader& shader) {
  if (shader.size() > max_tokens) {
    return Excess{max_tokens, fmt::format("the shader has more than {} tokens", max_tokens)};
  }
  for (const auto find : {find_deep_tree, find_long_list, find_many_branches}) {
    if (std::optional<Excess> excess = find(shader)) return excess;
  }
  return std::nullopt;
}

// Tokens have no values, so each distinct spelling of a run of constant operands counts, as in
// `2.0 * PI`. So does each distinct vector of such runs.
std::optional<Excess> find_many_constants(const Declarations& declarations) {
  const Shader& shader = declarations.shader;
  if (shader.size() <= max_constants) return std::nullopt;
  std::unordered_set<std::string_view> constants;
  std::optional<std::size_t> run_start;
  std::size_t run_end = 0;
  for (std::size_t i = 0; i < shader.size(); ++i) {
    if (is_constant_operand(declarations, i)) {
      run_start = run_start.value_or(i);
      run_end = i;
    } else if (run_start && (is_name(shader[i]) || shader[i].is_one_of(",", ";"))) {
      constants.insert(shader.text_of(*run_start, run_end));
      run_start.reset();
    }
    const std::size_t closer = shader[i + 1] == "(" ? shader.closer_of(i + 1) : shader.size();
    if (closer < shader.size() && shader[i].find("vec") <= 1 &&
        is_constant_operand(declarations, closer - 1) &&
        is_constant_operand(declarations, shader.end_of_expression(i + 2) - 1)) {
      constants.insert(shader.text_of(i, closer));
    }
    if (constants.size() > max_constants) {
      return Excess{i,
                    fmt::format("the shader has more than {} different constants", max_constants)};
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> find_misplaced_string(const Shader& shader) {
  if (shader.text_of(0, shader.size() - 1).find('"') == std::string_view::npos) return std::nullopt;
  std::vector<Spelling> callees(1);  // of the parentheses that are open
  for (std::size_t i = 0; i < shader.size(); ++i) {
    if (shader[i] == "(") callees.push_back(shader[i - 1]);
    if (shader[i] == ")" && callees.size() > 1) callees.pop_back();
    if (!shader[i].starts_with('"')) continue;
    const bool is_whole_argument = callees.back().starts_with("spirv_")
                                       ? shader[i - 1].is_one_of("(", ",", "[", "=")
                                       : shader[i - 1] == "(";
    if (!takes_strings(callees.back()) || !is_whole_argument ||
        !shader[i + 1].is_one_of(",", ")", "]")) {
      return i;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> find_misplaced_null(const Declarations& declarations) {
  for (const Declaration& declared : declarations.all()) {
    if (!declared.initialiser) continue;
    const bool is_constant = declarations.has_qualifier(declared, "const");
    for (std::size_t i = *declared.initialiser + (is_constant ? 0 : 1); i < declared.end; ++i) {
      if (is_null_initialiser(declarations.shader, i)) return i;
    }
  }
  return std::nullopt;
}

}  // namespace esslc::foreign
