#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

#include "translator/front/preprocess/token.h"

namespace esslc {

inline constexpr auto precedences = [] {
  using enum TokenKind;
  std::array<std::uint8_t, 256> table{};
  std::uint8_t level = 0;
  const auto add_level = [&](std::initializer_list<TokenKind> kinds) {
    ++level;
    for (const TokenKind kind : kinds) table[index_of(kind)] = level;
  };
  add_level({bar_bar});
  add_level({caret_caret});
  add_level({and_and});
  add_level({bar});
  add_level({caret});
  add_level({ampersand});
  add_level({equal_equal, bang_equal});
  add_level({less, greater, less_equal, greater_equal});
  add_level({shift_left, shift_right});
  add_level({plus, minus});
  add_level({star, slash, percent});
  return table;
}();

// From 1, for the binary operator that binds least, or 0 for any other token.
constexpr int precedence_of(const Token& token) { return precedences[index_of(token.kind)]; }

}  // namespace esslc
