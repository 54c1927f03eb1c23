#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/language/keywords.h"
#include "translator/front/preprocess/lexer.h"

namespace esslc::bundle {

using TokenIndex = std::uint32_t;

struct TokenRange {
  TokenIndex begin = 0;
  TokenIndex end = 0;
};

// 1 for an opening bracket of any kind, and -1 for a closing one.
constexpr int nesting_change_of(const Token& token) {
  switch (token.kind) {
    case TokenKind::left_paren:
    case TokenKind::left_bracket:
    case TokenKind::left_brace: return 1;
    case TokenKind::right_paren:
    case TokenKind::right_bracket:
    case TokenKind::right_brace: return -1;
    default: return 0;
  }
}

struct Directive {
  pp::Word word;
  std::string_view spelling;    // of the word, which an engine may have made up
  std::span<const Token> rest;  // of the line

  bool opens_conditional() const { return word >= pp::Word::if_ && word <= pp::Word::ifndef; }
  bool continues_conditional() const { return word >= pp::Word::elif && word <= pp::Word::endif; }
};

// #define name [ ( parameters ) ] body
struct Definition {
  NameId name = NameId::none;         // `none` if the line is something else
  std::span<const Token> parameters;  // with their brackets and commas
  std::span<const Token> body;
};
Definition definition_in(const Directive& directive);

// The tokens of a text that has not been preprocessed, each with what is to be written for it. A
// directive is one token, and the last is `end`. Loading another file invalidates it.
class Text {
 public:
  Text(pp::Context& context, std::string_view name, std::string_view characters);

  TokenIndex size() const { return static_cast<TokenIndex>(tokens_.size()); }
  const Token& operator[](TokenIndex index) const { return tokens_[index]; }
  Directive directive_at(TokenIndex index) const;
  // In any version. A word that is only reserved, or that an extension brings, is `none`.
  Keyword keyword_of(const Token& token) const;
  std::string_view spelling(const Token& token) const { return context_.spelling(token); }
  NameTable& names() const { return context_.names; }

  // False if it has `##` or characters of another language. Then only white space may change.
  bool is_plain_glsl() const { return is_plain_glsl_; }
  bool counts_lines() const { return counts_lines_; }

  std::string_view output_of(TokenIndex index) const { return pieces_[index].text; }
  bool is_dropped(TokenIndex index) const { return output_of(index).empty(); }
  void replace(TokenIndex index, std::string_view text);
  void drop(TokenIndex index) { pieces_[index].text = {}; }
  // The directives among them stay.
  void drop_code(TokenRange range);
  // Where the source has white space between two of these, the output has a space.
  void keep_spaces(TokenRange range);

  std::string written() const;

 private:
  enum class Gap : std::uint8_t { where_needed, space, line_end };

  struct Piece {
    std::string_view text;
    Gap gap_before = Gap::where_needed;
  };
  class Writer;

  void read_tokens(Sources::Range range);
  void read_chunk_name(pp::Lexer& lexer);
  void keep_layout_of_foreign_lines();
  bool starts_line(TokenIndex index) const;

  pp::Context& context_;
  pp::TokenList tokens_;
  std::vector<Piece> pieces_;  // by token
  pp::TokenList directive_tokens_;
  std::vector<std::uint32_t> directive_starts_{
      0};  // in `directive_tokens_`, and the last one's end
  bool is_plain_glsl_ = true;
  bool counts_lines_;  // it uses __LINE__, so every token stays on its line
};

}  // namespace esslc::bundle
