#pragma once

#include <cstdint>
#include <string_view>

#include "translator/front/preprocess/token.h"

namespace esslc::pp {

struct Number {
  TokenKind kind = TokenKind::invalid;  // else one of the three literals
  bool has_suffix = false;
  bool overflows = false;
  std::uint32_t bits = 0;
};

// `text` is a whole token that starts like a number.
Number read_number(std::string_view text);

// Whether the number has a suffix that this version does not know.
constexpr bool lacks_suffix(const Number& number, int version) {
  return number.has_suffix && version < (number.kind == TokenKind::float_literal ? 120 : 130);
}

}  // namespace esslc::pp
