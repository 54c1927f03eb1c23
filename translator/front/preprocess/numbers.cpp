#include "translator/front/preprocess/numbers.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string>

#include "translator/base/characters.h"

namespace esslc::pp {
namespace {

Number read_integer(std::string_view text) {
  Number number{.kind = TokenKind::int_literal};
  if (lower_case(text.back()) == 'u') {
    number = {.kind = TokenKind::uint_literal, .has_suffix = true};
    text.remove_suffix(1);
  }
  int base = text.front() == '0' ? 8 : 10;
  if (base == 8 && text.size() > 2 && lower_case(text[1]) == 'x') {
    base = 16;
    text.remove_prefix(2);
  }
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(end - text.size(), end, number.bits, base);
  if (rest != end) return {};
  number.overflows = error != std::errc{};
  if (number.overflows) number.bits = UINT32_MAX;
  return number;
}

#ifdef __cpp_lib_to_chars

// Tells which way a number is out of a float's range.
bool is_huge(std::string_view text) {
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  long exponent = 0;
  for (const char c : text.substr(mark)) {
    if (is_digit(c)) exponent = std::min(exponent * 10 + (c - '0'), 100'000'000L);
  }
  if (text.find('-') != text.npos) exponent = -exponent;
  const auto point = static_cast<long>(std::min(text.find('.'), mark));
  return point - static_cast<long>(text.find_first_not_of("0.")) + exponent > 0;
}

// Infinite or 0 if it is out of range.
std::optional<float> to_float(std::string_view text) {
  float value = 0;
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(end - text.size(), end, value);
  if (rest != end) return {};
  return error != std::errc{} && is_huge(text) ? std::numeric_limits<float>::infinity() : value;
}

#else

// Some C libraries' strtof takes microseconds. A double gives the same float, unless it falls so
// near halfway between two floats that its own rounding errors could decide.
std::optional<float> by_way_of_double(std::string_view text) {
  constexpr std::size_t longest = 23;  // so that the scale is exact, and the float normal
  if (text.size() > longest) return {};
  double digits = 0;
  double scale = 0;  // until the point
  for (const char c : text) {
    if (!is_digit(c) && (c != '.' || scale != 0)) return {};
    scale = c == '.' ? 1 : scale * 10;
    if (c != '.') digits = digits * 10 + (c - '0');
  }
  if (scale == 0) return {};
  constexpr double error = 1e-14;
  const auto low = static_cast<float>(digits / scale * (1 - error));
  const auto high = static_cast<float>(digits / scale * (1 + error));
  return low == high ? std::optional(low) : std::nullopt;
}

// Before version 20, libc++ has no std::from_chars for floats.
std::optional<float> to_float(std::string_view text) {
  if (const std::optional<float> value = by_way_of_double(text)) return value;
  std::string digits(text);
  if (const std::size_t point = text.find('.'); point != text.npos) {
    digits.replace(point, 1, std::localeconv()->decimal_point);
  }
  char* rest = nullptr;
  const float value = std::strtof(digits.c_str(), &rest);
  return *rest == '\0' ? std::optional(value) : std::nullopt;
}

#endif

Number read_float(std::string_view text) {
  Number number{.kind = TokenKind::float_literal, .has_suffix = lower_case(text.back()) == 'f'};
  if (number.has_suffix) text.remove_suffix(1);
  const std::optional<float> read = to_float(text);
  if (!read) return {};
  float value = *read;
  number.overflows = std::isinf(value);
  if (value < std::numeric_limits<float>::min()) value = 0;  // browsers flush denormal literals
  number.bits = std::bit_cast<std::uint32_t>(value);
  return number;
}

}  // namespace

Number read_number(std::string_view text) {
  const auto mark = std::ranges::find_if_not(text, is_digit);
  const bool is_float = mark != text.end() && (*mark == '.' || lower_case(*mark) == 'e');
  return is_float ? read_float(text) : read_integer(text);
}

}  // namespace esslc::pp
