#include "translator/project/scripts/literals.h"

#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "translator/base/format.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

template <typename Number>
std::optional<Number> whole_number(std::string_view digits, int base) {
  Number number = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return number;
}

char32_t take_code(std::string_view& text, std::size_t digits, int base) {
  const std::string_view spelling = text.substr(0, digits);
  text.remove_prefix(spelling.size());
  const auto code = whole_number<std::uint32_t>(spelling, base);
  return code && *code <= 0x10FFFF ? *code : replacement_character;
}

// After `\u`.
char32_t take_unicode_escape(std::string_view& text) {
  if (text.starts_with('{')) {
    text.remove_prefix(1);
    std::string_view digits = take_until(text, '}');
    return take_code(digits, digits.size(), 16);
  }
  const char32_t code = take_code(text, 4, 16);
  if (code < 0xD800 || code > 0xDBFF || !text.starts_with("\\u")) return code;
  std::string_view rest = text.substr(2);
  const char32_t low = take_code(rest, 4, 16);
  if (low < 0xDC00 || low > 0xDFFF) return code;
  text = rest;
  return 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
}

// After the backslash. Nothing for a line's end, which joins two lines.
std::optional<char32_t> take_escape(std::string_view& text) {
  if (text.empty()) return std::nullopt;
  if (text[0] >= '0' && text[0] <= '7') {
    const std::string_view digits = text.substr(0, text[0] < '4' ? 3 : 2);
    return take_code(text, digits.substr(0, digits.find_first_not_of("01234567")).size(), 8);
  }
  if (text.starts_with("\r\n")) text.remove_prefix(1);
  switch (const char32_t c = take_code_point(text)) {
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'b': return '\b';
    case 'f': return '\f';
    case 'v': return '\v';
    case 'x': return take_code(text, 2, 16);
    case 'u': return take_unicode_escape(text);
    case '\n':
    case '\r':
    case 0x2028:
    case 0x2029: return std::nullopt;
    default: return c;
  }
}

}  // namespace

void append_unescaped(MappedText& text, const FileRange& spelling) {
  const SourceFile& file = *spelling.file;
  std::string_view rest = file.text(spelling.bytes);
  for (std::size_t at = 0; (at = rest.find('\\')) != rest.npos;) {
    text.append({spelling.file, file.range_of(rest.substr(0, at))});
    const std::string_view escape = rest.substr(at);
    rest.remove_prefix(at + 1);
    std::string value;
    if (const auto code = take_escape(rest)) append_utf8(value, *code);
    text.append(value,
                {spelling.file, file.range_of(escape.substr(0, escape.size() - rest.size()))});
  }
  text.append({spelling.file, file.range_of(rest)});
}

std::optional<double> number_spelt(std::string_view spelling) {
  std::string digits = lower_case(spelling);
  std::erase(digits, '_');
  for (const auto& [prefix, base] : {std::pair("0x", 16), std::pair("0o", 8), std::pair("0b", 2)}) {
    if (!digits.starts_with(prefix)) continue;
    const auto number = whole_number<std::uint64_t>(std::string_view(digits).substr(2), base);
    return number ? std::optional(static_cast<double>(*number)) : std::nullopt;
  }
  // Without the point, which strtod spells as the locale does.
  std::string_view rest = digits;
  std::string_view fraction = take_until(rest, 'e');
  const std::string_view whole = take_until(fraction, '.');
  const auto exponent =
      rest.empty() ? 0 : whole_number<std::int16_t>(rest.substr(rest.starts_with('+') ? 1 : 0), 10);
  if (!exponent) return std::nullopt;
  const std::string plain = fmt::format("{}{}e{}", whole, fraction,
                                        *exponent - static_cast<std::int64_t>(fraction.size()));
  char* end = nullptr;
  const double number = std::strtod(plain.c_str(), &end);
  return *end == '\0' ? std::optional(number) : std::nullopt;
}

std::string spelling_of_number(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";
  if (number == 0) return "0";
  // JavaScript takes to an exponent later than fmt does, and a shader can tell only in an integer.
  const bool is_integer = std::abs(number) < 1e21 && number == std::trunc(number);
  return is_integer ? fmt::format("{:.0f}", number) : fmt::format("{}", number);
}

}  // namespace esslc::project
