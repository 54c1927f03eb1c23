#include "translator/target/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "translator/base/characters.h"
#include "translator/base/float_spelling.h"

namespace esslc {
namespace {

constexpr std::size_t longest_number = 24;

}  // namespace

Text::Text(Arena& arena, std::size_t capacity, bool is_minified)
    : is_minified_(is_minified), arena_(arena) {
  grow(capacity);
}

void Text::grow(std::size_t count) {
  const std::string_view old = view();
  const std::span<char> room = arena_.allocate<char>(2 * old.size() + count);
  start_ = room.data();
  end_ = start_ + room.size();
  next_ = std::copy(old.begin(), old.end(), start_);
}

void Text::number(std::uint32_t value) {
  if (value < 10) return put(static_cast<char>('0' + value));
  make_room(longest_number);
  next_ = std::to_chars(next_, end_, value).ptr;
}

void Text::number(float value) {
  if (std::signbit(value)) prefix("-");
  const float size = std::fabs(value);
  if (size < (is_minified_ ? 100 : 1e7F) &&
      size == static_cast<float>(static_cast<std::uint32_t>(size))) {
    number(static_cast<std::uint32_t>(size));
    put('.');
    if (!is_minified_) put('0');
    return;
  }
  if (is_minified_) return put(shortest_spelling(size));

  char digits[longest_number];
  // Left to choose, to_chars writes 0.0001 as 1e-04, and a large float with all its digits.
  const bool is_plain = size >= 1e-4F && size < 1e7F;
  const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  const std::string_view written(digits, std::to_chars(digits, std::end(digits), size, format).ptr);
  put(written);
}

void Text::drop_needless_space(std::size_t position) {
  char* const space = start_ + position;
  if (is_minified_ && !is_name_character(space[1])) next_ = std::copy(space + 1, next_, space);
}

void Text::paragraph() {
  if (!is_minified_ && size() != 0 && !view().ends_with("\n\n")) put('\n');
}

void Text::put_without_spaces(std::string_view code) {
  bool follows_space = false;
  for (const char character : code) {
    if (character > ' ') {
      if (follows_space && size() != 0 && is_name_character(next_[-1]) &&
          is_name_character(character)) {
        put(' ');
      }
      put(character);
    }
    follows_space = character <= ' ';
  }
}

void Text::break_line() {
  if (size() != 0 && next_[-1] != '\n') put('\n');
}

}  // namespace esslc
