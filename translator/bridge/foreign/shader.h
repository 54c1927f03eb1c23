#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/enums.h>

#include "translator/base/characters.h"
#include "translator/base/hash_index.h"
#include "translator/front/preprocess/text_options.h"

namespace esslc::foreign {

// A token's text. Comparing it with a literal takes a few instructions and no call, which matters
// because every pass over the tokens does little else.
struct Spelling : std::string_view {
  template <std::size_t Size>
  [[gnu::always_inline]] bool operator==(const char (&literal)[Size]) const {
    static_assert(Size > 1, "use empty()");
    return size() == Size - 1 && std::memcmp(&front(), literal, Size - 1) == 0;
  }
  template <class... Literals>
  [[gnu::always_inline]] bool is_one_of(const Literals&... literals) const {
    return ((*this == literals) || ...);
  }
  [[gnu::always_inline]] bool is_directive() const { return !empty() && front() == '#'; }
  [[gnu::always_inline]] bool is_opener() const { return is_one_of("(", "[", "{"); }
  [[gnu::always_inline]] bool is_closer() const { return is_one_of(")", "]", "}"); }
};

inline bool is_name(std::string_view token) {
  return !token.empty() && is_name_start(token.front());
}

// Names that are spelled alike share one, within a shader.
enum class WordId : std::uint32_t { none };

inline constexpr std::size_t max_dimensions = 16;  // of an array

// A preprocessed shader, as tokens. Nothing is parsed but its brackets. The first token is the
// #version line, and every other directive is one token too.
class Shader {
 public:
  Shader(Stage shader_stage, std::string text, const std::vector<TextToken>& tokens);

  std::size_t size() const { return size_; }
  // Empty for an index that is out of range, so that a pattern may look past either end.
  [[gnu::always_inline]] Spelling operator[](std::size_t index) const {
    if (index >= size()) return {""};
    return {{text_.data() + tokens_[index].offset, tokens_[index].length}};
  }
  // These give `none` for what is no name of the shader's.
  WordId word(std::size_t index) const {
    return index < size() ? tokens_[index].word : WordId::none;
  }
  WordId find_word(std::string_view name) const;
  // One more than the highest id.
  std::size_t word_limit() const { return first_uses_.size(); }
  // Each name once.
  std::vector<Spelling> words() const;
  // Those after #version, in order.
  const std::vector<std::size_t>& directives() const { return directives_; }
  Location location(std::size_t index) const { return tokens_[index].location; }
  // The blanks and line ends before a token.
  std::string_view space_before(std::size_t index) const {
    const std::size_t start =
        index == 0 ? 0 : tokens_[index - 1].offset + tokens_[index - 1].length;
    return {text_.data() + start, tokens_[index].offset - start};
  }
  // From the start of one token to the end of another.
  std::string_view text_of(std::size_t first, std::size_t last) const;

  // These give `size()` if there is no such token.
  std::size_t find(std::string_view name) const { return first_use(find_word(name)); }
  std::size_t find_in_layout(std::string_view qualifier) const;
  std::size_t closer_of(std::size_t opener) const { return tokens_[opener].closer; }
  std::size_t first_declaration() const { return first_inside(0); }
  // These pass over directives. `next` passes over all that an opening bracket holds, too.
  std::size_t first_inside(std::size_t opener) const;
  std::size_t next(std::size_t index) const {
    return index < size() ? tokens_[index].next : size();
  }
  std::size_t past_subscripts(std::size_t index) const;
  // The first comma, semicolon or closing bracket that is not in a bracket of its own.
  std::size_t end_of_expression(std::size_t first) const;

  std::vector<std::size_t> find_all(std::string_view name) const;
  bool has(std::string_view name) const { return find_word(name) != WordId::none; }
  // The first token of the global declaration or the function that holds this one.
  std::size_t start_of_declaration(std::size_t index) const { return tokens_[index].declaration; }
  bool is_in_layout(std::size_t index) const { return tokens_[index].is_in_layout; }
  // As `binding` is in `layout(binding = first)`, and `first` is not.
  bool is_layout_qualifier(std::size_t index) const {
    return is_in_layout(index) && (*this)[index - 1].is_one_of("(", ",");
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
    std::uint32_t next = 0;
    WordId word = WordId::none;
    std::uint32_t next_use = 0;  // of its word
    bool is_in_layout = false;
  };

  std::size_t first_use(WordId word) const { return first_uses_[index_of(word)]; }
  void match_brackets();
  void link_tokens();

  std::string text_;
  std::vector<Token> tokens_;
  std::uint32_t size_;
  HashIndex<WordId> words_;
  std::vector<std::uint32_t> first_uses_;  // by word
  std::vector<std::size_t> directives_;
};

// Of the token "#extension GL_x : enable", this is "GL_x". Of any other kind, it is empty.
std::string_view extension_in(std::string_view token);

}  // namespace esslc::foreign
