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

}  // namespace esslc::pp
