#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "translator/base/block.h"

// Classifies shader text, one character or sixteen at a time. Whatever takes a bare pointer reads
// ahead, so it needs text that ends in `text_padding` zeros, as that of Sources does.

namespace esslc {

inline constexpr std::size_t text_padding = 64;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_name_start(char c) { return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_'; }
constexpr bool is_name_character(char c) { return is_name_start(c) || is_digit(c); }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }
constexpr bool is_utf8_continuation(char c) { return (c & 0xC0) == 0x80; }

[[gnu::always_inline]] inline Matches name_characters(Block block) {
  return in_range(block | 32, 'a', 'z') | in_range(block, '0', '9') | (block == '_');
}

// The first place from `text` on that `matches_at` marks.
template <class Matcher>
[[gnu::always_inline]] inline const char* find_match(const char* text, Matcher matches_at) {
  for (;; text += block_size) {
    if (const unsigned bits = bits_of(matches_at(text))) return text + std::countr_zero(bits);
  }
}

// The same for a match that may be far off or missing. Gives `end` for none.
template <class Matcher>
[[gnu::always_inline]] inline const char* find_before(const char* text, const char* end,
                                                      Matcher matches_at) {
  for (; text < end; text += 2 * block_size) {
    const unsigned bits = bits_of(matches_at(text)) | bits_of(matches_at(text + block_size)) << 16;
    if (bits != 0) return text + std::countr_zero(bits);
  }
  return end;
}

inline const char* end_of_name(const char* text) {
  return find_match(text, [](const char* at) { return ~name_characters(load_block(at)); });
}

// As in C, a number takes in every letter and dot that follows it, valid or not.
inline const char* end_of_number(const char* text) {
  for (++text;; ++text) {
    const bool is_exponent_sign = (*text == '+' || *text == '-') && lower_case(text[-1]) == 'e';
    if (!is_name_character(*text) && *text != '.' && !is_exponent_sign) return text;
  }
}

inline const char* end_of_operator(const char* text) {
  const char first = *text++;
  const auto is_one_of = [first](std::string_view set) { return set.find(first) != set.npos; };
  if (*text == first && is_one_of("+-&|^")) return text + 1;
  if (*text == first && is_one_of("<>")) ++text;
  return *text == '=' && is_one_of("+-*/%<>&|^=!") ? text + 1 : text;
}

inline const char* end_of_character(const char* text) {
  const char* end = text + 1;
  while (end - text < 4 && is_utf8_continuation(*end)) ++end;
  return end;
}

inline const char* end_of_token(const char* text) {
  if (is_name_start(*text)) return end_of_name(text);
  if (is_digit(text[*text == '.' ? 1 : 0])) return end_of_number(text);
  if (*text == '\0' || is_line_end(*text)) return text;
  return (*text & 0x80) != 0 ? end_of_character(text) : end_of_operator(text);
}

// Of one byte and those that continue it. Nothing unless they are a well-formed UTF-8 character.
constexpr std::optional<char32_t> code_point_of(std::string_view character) {
  const auto first = static_cast<unsigned char>(character.front());
  const std::size_t size = character.size();
  if (size == 1) return first < 0x80 ? std::optional<char32_t>(first) : std::nullopt;
  if (size > 4 || static_cast<std::size_t>(std::countl_one(first)) != size) return {};
  char32_t code = first & (0x7FU >> size);
  for (const char c : character.substr(1)) code = code << 6 | (c & 0x3FU);
  constexpr char32_t least_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < least_of_size[size] || code > 0x10FFFF || is_surrogate) return {};
  return code;
}

// At most `limit` bytes of the text, cut between characters.
constexpr std::string_view clipped(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return text;
  for (int step = 0; step < 3 && limit > 0 && is_utf8_continuation(text[limit]); ++step) --limit;
  return text.substr(0, limit);
}

// Takes the first word off a list in which a space ends each.
constexpr std::string_view take_word(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(word.size() + 1);
  return word;
}

}  // namespace esslc
