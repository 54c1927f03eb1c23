#include "translator/project/containers/javascript.h"

#include <algorithm>

#include "translator/project/base/text.h"
#include "translator/project/containers/stage_words.h"

namespace esslc::project {
namespace {

// The offset of the quote that closes the string which opens at `start`.
std::size_t end_of_string(std::string_view code, std::size_t start) {
  const char quote = code[start];
  std::size_t at = start + 1;
  while (at < code.size() && code[at] != quote && (quote == '`' || code[at] != '\n')) {
    at += code[at] == '\\' ? 2 : 1;
  }
  return std::min(at, code.size());
}

std::size_t after(std::string_view code, std::string_view end, std::size_t start) {
  const std::size_t found = code.find(end, start);
  return found == code.npos ? code.size() : found + end.size();
}

// A slash divides if it follows a value, and else it opens a regular expression.
bool opens_pattern(std::string_view before) {
  before = trim_end(before);
  return before.empty() || before.ends_with("return") ||
         contains("(,=:[!&|?{;>", before.substr(before.size() - 1));
}

// The offset of the slash that closes the regular expression which opens at `start`.
std::size_t end_of_pattern(std::string_view code, std::size_t start) {
  bool is_in_class = false;
  std::size_t at = start + 1;
  while (at < code.size() && code[at] != '\n' && (is_in_class || code[at] != '/')) {
    if (code[at] == '[' || code[at] == ']') is_in_class = code[at] == '[';
    at += code[at] == '\\' ? 2 : 1;
  }
  return at;
}

}  // namespace

std::vector<InlineShader> shaders_in_module(std::string_view javascript) {
  std::vector<InlineShader> shaders;
  std::string_view name;  // the latest word before `=` or `:` in this statement
  std::string_view word;
  for (std::size_t at = 0; at < javascript.size();) {
    const std::string_view rest = javascript.substr(at);
    if (rest.starts_with("//") || rest.starts_with("/*")) {
      at = after(javascript, rest[1] == '/' ? "\n" : "*/", at + 2);
    } else if (rest[0] == '/' && opens_pattern(javascript.substr(0, at))) {
      at = end_of_pattern(javascript, at) + 1;
    } else if (rest[0] == '`' || rest[0] == '"' || rest[0] == '\'') {
      const std::size_t end = end_of_string(javascript, at);
      const std::string_view text = javascript.substr(at + 1, end - at - 1);
      if (rest[0] == '`') {
        shaders.push_back({.label = std::string(name),
                           .text = text,
                           .stage = stage_told_by(name),
                           .is_computed = contains(text, "${")});
      }
      name = word = {};
      at = end + 1;
    } else if (is_name_character(rest[0])) {
      word = {rest.begin(), std::ranges::find_if_not(rest, is_name_character)};
      at += word.size();
    } else {
      if ((rest[0] == '=' || rest[0] == ':') && word != "string") name = word;
      if (rest[0] == ';') name = {};
      ++at;
    }
  }
  return shaders;
}

}  // namespace esslc::project
