#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "translator/project/base/mapped_text.h"

// Splits JavaScript, TypeScript and JSX into tokens, and matches their brackets. It is no parser:
// the token before a `/` or a `<` tells whether that starts a regular expression or an element.
namespace esslc::project {

using TokenId = std::uint32_t;

enum class TokenKind : std::uint8_t {
  name,  // keywords too
  number,
  string,
  jsx_string,     // an attribute's value, which has no escapes
  template_text,  // what lies between a template's backticks and its `${...}`
  regex,
  punctuator,
  opener,  // ( [ { ` ${ and the < of a JSX start tag
  closer,
  jsx_end_tag,
};

struct Token {
  ByteRange bytes;
  TokenId parent = 0;   // the opener of the brackets around it
  TokenId partner = 0;  // of a bracket
  TokenKind kind = TokenKind::punctuator;
};

// In a .ts file, `<T>x` is a cast.
enum class Jsx : std::uint8_t { off, on };

// The first and the last token are empty brackets around all others. Every opener has a closer,
// whatever the text, and comments and the text in JSX elements have no tokens.
class Tokens {
 public:
  static constexpr std::size_t limit = 12'000'000;  // past it, the rest is left unread

  // The ranges are those of the text that hold code, as a page's scripts do.
  Tokens(std::string_view text, std::span<const ByteRange> ranges, Jsx jsx);

  // False if a string, a comment or a bracket is not closed, or the limit was met.
  bool is_well_formed() const { return flaws_ == 0; }

  TokenId size() const { return static_cast<TokenId>(tokens_.size()); }
  // One that lies outside, on either side, gives the last token.
  const Token& operator[](TokenId id) const { return id < size() ? tokens_[id] : tokens_.back(); }
  std::string_view text(TokenId id) const {
    const ByteRange bytes = (*this)[id].bytes;
    return text_.substr(bytes.begin, bytes.end - bytes.begin);
  }

  bool is(TokenId id, TokenKind kind) const { return (*this)[id].kind == kind; }
  bool is(TokenId id, std::string_view spelling) const {
    return text(id) == spelling && !is(id, TokenKind::template_text);
  }
  // The spellings each have a space before and after: " , ; ".
  bool is_one_of(TokenId id, std::string_view spellings) const;

  // The next and the previous token in the same brackets.
  TokenId after(TokenId id) const {
    return (is(id, TokenKind::opener) ? (*this)[id].partner : id) + 1;
  }
  TokenId before(TokenId id) const {
    return is(id - 1, TokenKind::closer) ? (*this)[id - 1].partner : id - 1;
  }

  bool is_member(TokenId name) const { return is_one_of(name - 1, " . ?. "); }
  // Whether an operand ends with the token, so that an operator may follow.
  bool ends_operand(TokenId id) const;
  // Whether the token cannot go on with the expression before it.
  bool ends_expression(TokenId id) const;

 private:
  class Scanner;

  bool is_block(TokenId brace) const;

  std::string_view text_;
  std::vector<Token> tokens_;
  std::uint32_t flaws_ = 0;
};

}  // namespace esslc::project
