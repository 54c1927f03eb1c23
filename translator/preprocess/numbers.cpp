#include "translator/preprocess/numbers.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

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

Number read_float(std::string_view text) {
  Number number{.kind = TokenKind::float_literal, .has_suffix = lower_case(text.back()) == 'f'};
  if (number.has_suffix) text.remove_suffix(1);
  float value = 0;
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(end - text.size(), end, value);
  if (rest != end) return {};
  number.overflows = error != std::errc{} && is_huge(text);
  if (number.overflows) value = std::numeric_limits<float>::infinity();
  if (value < std::numeric_limits<float>::min()) value = 0;  // browsers flush denormal literals
  number.bits = std::bit_cast<std::uint32_t>(value);
  return number;
}

std::string describe_character(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first > ' ' && first < 0x7F) return fmt::format("`{}`", text);
  if (text.size() == 1 || static_cast<std::size_t>(std::countl_one(first)) != text.size()) {
    return fmt::format("the byte 0x{:02X}", first);
  }
  unsigned code = first & (0x7FU >> text.size());
  for (const char c : text.substr(1)) code = code << 6 | (c & 0x3FU);
  return fmt::format("the character U+{:04X}", code);
}

void report_character(Context& context, const Token& token) {
  const std::string_view text = context.spelling(token);
  if (text.front() == '#') {
    context.shader.is_incomplete = true;
    context.report(rules::stray_hash, token)
        .help(Sources::is_expansion(token.location) ? "ESSL has no `#` or `##` operator in macros"
                                                    : "start a directive on a line of its own");
    return;
  }
  const auto report = context.report(rules::invalid_character, token, describe_character(text));
  if (text == "\\") report.help("to continue a line, make `\\` its very last character");
  if (text == "\xC2\xA0") report.help("this is a no-break space; replace it with a plain one");
}

}  // namespace

Number read_number(std::string_view text) {
  const auto mark = std::ranges::find_if_not(text, is_digit);
  const bool is_float = mark != text.end() && (*mark == '.' || lower_case(*mark) == 'e');
  return is_float ? read_float(text) : read_integer(text);
}

Token diagnose(Context& context, Token token) {
  if (token.kind != TokenKind::number) {
    report_character(context, token);
    token.kind = TokenKind::invalid;
    return token;
  }

  const std::string_view text = context.spelling(token);
  const Number number = read_number(text);
  const bool is_essl100 = context.shader.version == 100;
  const bool is_float = number.kind == TokenKind::float_literal;
  token.kind = number.kind;
  token.value = number.bits;
  if (number.kind == TokenKind::invalid) {
    context.report(rules::invalid_number, token, text);
  } else if (number.has_suffix && is_essl100) {
    context.report(rules::literal_suffix, token, text)
        .help(fmt::format("write `{}`", text.substr(0, text.size() - 1)));
    if (!is_float) token.kind = TokenKind::invalid;
  } else if (is_float) {
    context.report(rules::float_too_large, token, text);
  } else {
    context.report(is_essl100 ? rules::integer_clamped : rules::integer_too_large, token, text);
  }
  return token;
}

}  // namespace esslc::pp
