#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/enums.h>

#include "translator/base/characters.h"
#include "translator/front/preprocess/text_options.h"

namespace esslc::foreign {

inline bool is_name(std::string_view token) {
  return !token.empty() && is_name_start(token.front());
}

template <std::size_t Size>
bool is_one_of(std::string_view token, const std::string_view (&words)[Size]) {
  for (const std::string_view word : words) {
    if (token.size() == word.size() && token[0] == word[0] && token == word) return true;
  }
  return false;
}

inline bool is_opener(std::string_view token) {
  return token == "(" || token == "[" || token == "{";
}
inline bool is_closer(std::string_view token) {
  return token == ")" || token == "]" || token == "}";
}

inline constexpr std::size_t max_dimensions = 16;  // of an array

// A preprocessed shader, as tokens. Nothing is parsed but its brackets. The first token is the
// #version line, and every other directive is one token too.
class Shader {
 public:
  Shader(Stage shader_stage, std::string text, const std::vector<TextToken>& tokens);

  std::size_t size() const { return tokens_.size(); }
  // Empty for an index that is out of range, so that a pattern may look past either end.
  std::string_view operator[](std::size_t index) const {
    if (index >= size()) return "";
    return {text_.data() + tokens_[index].offset, tokens_[index].length};
  }
  Location location(std::size_t index) const { return tokens_[index].location; }
  // The blanks and line ends before a token.
  std::string_view space_before(std::size_t index) const;

  // These give `size()` if there is no such token.
  std::size_t find(std::string_view token, std::size_t from = 0) const;
  std::size_t find_in_layout(std::string_view qualifier) const;
  std::size_t closer_of(std::size_t opener) const { return tokens_[opener].closer; }
  std::size_t first_declaration() const { return first_inside(0); }
  // These pass over directives. `next` passes over all that an opening bracket holds, too.
  std::size_t first_inside(std::size_t opener) const;
  std::size_t next(std::size_t index) const;
  std::size_t past_subscripts(std::size_t index) const;
  // The first comma, semicolon or closing bracket that is not in a bracket of its own.
  std::size_t end_of_expression(std::size_t first) const;

  std::vector<std::size_t> find_all(std::string_view token) const;
  bool has(std::string_view token) const { return find(token) != size(); }
  // The first token of the global declaration or the function that holds this one.
  std::size_t start_of_declaration(std::size_t index) const { return tokens_[index].declaration; }
  bool is_in_layout(std::size_t index) const { return tokens_[index].is_in_layout; }
  // As `binding` is in `layout(binding = first)`, and `first` is not.
  bool is_layout_qualifier(std::size_t index) const {
    return is_in_layout(index) && is_one_of((*this)[index - 1], {"(", ","});
  }
  // Whether a name follows a type, and so is being declared.
  bool follows_type(std::size_t index) const;
  bool declares_function(std::string_view name) const;

  // "450 core"
  std::string_view version_line() const {
    return (*this)[0].substr(std::string_view("#version ").size());
  }

  Stage stage;
  int version = 0;
  bool is_es = false;

 private:
  struct Token : TextToken {
    std::uint32_t closer = 0;
    std::uint32_t declaration = 0;
    bool is_in_layout = false;
  };

  void match_brackets();

  std::string text_;
  std::vector<Token> tokens_;
};

// Of the token "#extension GL_x : enable", this is "GL_x". Of any other kind, it is empty.
std::string_view extension_in(std::string_view token);

}  // namespace esslc::foreign
