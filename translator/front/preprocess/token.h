#pragma once

#include <cstdint>

#include "translator/base/ids.h"

namespace esslc {

enum class TokenKind : std::uint8_t {
  end,
  name,  // an identifier or a keyword
  int_literal,
  uint_literal,
  float_literal,
  invalid,  // a character or a number that has been reported

  left_paren,
  right_paren,
  left_bracket,
  right_bracket,
  left_brace,
  right_brace,
  dot,
  comma,
  colon,
  semicolon,
  question,
  // From here to `minus`, the operators that can be a prefix.
  bang,
  tilde,
  plus_plus,
  minus_minus,

  // The binary operators, in the order of ir::Op.
  plus,
  minus,
  star,
  slash,
  percent,
  shift_left,
  shift_right,
  ampersand,
  caret,
  bar,
  less,
  greater,
  less_equal,
  greater_equal,
  equal_equal,
  bang_equal,
  and_and,
  caret_caret,
  bar_bar,

  equal,
  // In the order of their operators.
  plus_equal,
  minus_equal,
  star_equal,
  slash_equal,
  percent_equal,
  shift_left_equal,
  shift_right_equal,
  ampersand_equal,
  caret_equal,
  bar_equal,

  // The kinds from here on never leave the preprocessor.
  hash,
  hash_hash,
  newline,
  number,       // one that earns a diagnostic if it reaches the output
  other,        // a character that the language lacks, or a string
  parameter,    // in a macro's body; the value is its index
  macro_start,  // in text output, comes before an expansion
  macro_end,    // follows an expansion; the value is the macro
  directive,    // a line that text output keeps; the value is its index
};

struct Token {
  TokenKind kind = TokenKind::end;
  bool is_final = false;     // a name that may no longer be expanded
  std::uint16_t length = 0;  // of the spelling; 0 for a number that the preprocessor made
  Location location = Location::none;
  std::uint32_t value = 0;  // a name's id, or a literal's bits

  NameId name() const { return NameId{value}; }
};
static_assert(sizeof(Token) == 12);

}  // namespace esslc
