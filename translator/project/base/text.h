#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace esslc::project {

constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_lower(c) || is_upper(c); }
constexpr bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_ascii(char c) { return (c & 0x80) == 0; }
constexpr bool is_utf8_continuation(char c) { return (c & 0xC0) == 0x80; }

constexpr bool is_identifier(std::string_view word) {
  return !word.empty() && !is_digit(word[0]) && std::ranges::all_of(word, is_name_character);
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

// Takes one character off `text`. A byte that is not UTF-8 gives a surrogate of its own.
char32_t take_code_point(std::string_view& text);
void append_utf8(std::string& text, char32_t code);

// With an underscore for each run of punctuation, and `u5929` for a character past ASCII.
std::string as_identifier(std::string_view text);

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

constexpr bool is_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// In any letter case. The suffix is given in lower case.
constexpr bool has_suffix(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() &&
         std::ranges::equal(text.substr(text.size() - suffix.size()), suffix, {}, to_lower);
}

constexpr bool has_any_suffix(std::string_view text, std::span<const std::string_view> suffixes) {
  return std::ranges::any_of(suffixes, [&](auto suffix) { return has_suffix(text, suffix); });
}

constexpr std::string_view trim_start(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

constexpr std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

// Takes what stands before the next separator off `text`, and the separator too.
constexpr std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

// Takes the next name or number off `text`, and all before it. It is empty if there is none.
constexpr std::string_view take_word(std::string_view& text) {
  std::size_t start = 0;
  while (start < text.size() && !is_name_character(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && is_name_character(text[end])) ++end;
  const std::string_view word = text.substr(start, end - start);
  text.remove_prefix(end);
  return word;
}

template <typename T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

template <typename T>
void sort_and_deduplicate(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// "a, b" gives "a" and "b". A comma in parentheses separates nothing: "vec2(0, 1)".
inline std::vector<std::string> split_list(std::string_view list) {
  std::vector<std::string> items;
  int depth = 0;
  for (std::size_t start = 0, at = 0; at <= list.size(); ++at) {
    if (at == list.size() || (list[at] == ',' && depth == 0)) {
      items.emplace_back(trim_start(trim_end(list.substr(start, at - start))));
      start = at + 1;
    } else if (list[at] == '(' || list[at] == ')') {
      depth += list[at] == '(' ? 1 : -1;
    }
  }
  return items;
}

}  // namespace esslc::project
