#include "translator/project/base/text.h"

#include <bit>

#include "translator/base/format.h"

namespace esslc::project {

char32_t take_code_point(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(first));
  if (size < 2 || size > std::min<std::size_t>(4, text.size()) ||
      !std::ranges::all_of(text.substr(1, size - 1), is_utf8_continuation)) {
    text.remove_prefix(1);
    return size == 0 ? first : 0xDC00 + first;
  }
  char32_t code = first & (0x7FU >> size);
  for (const char c : text.substr(1, size - 1)) code = code << 6 | (c & 0x3FU);
  text.remove_prefix(size);
  return code;
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  int further = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xFF80U >> further | code >> 6 * further));
  while (further-- > 0) text.push_back(static_cast<char>(0x80 | (code >> 6 * further & 0x3F)));
}

std::string as_identifier(std::string_view text) {
  std::string name;
  while (!text.empty()) {
    const char first = text[0];
    const char32_t code = take_code_point(text);
    if (!is_ascii(first)) {
      name += fmt::format("u{:04x}", static_cast<std::uint32_t>(code));
    } else if (is_letter(first) || is_digit(first)) {
      name += first;
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return name;
}

}  // namespace esslc::project
