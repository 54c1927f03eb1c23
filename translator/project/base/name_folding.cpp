#include "translator/project/base/name_folding.h"

#include <algorithm>

#include "translator/project/base/letter_tables.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

// A Hangul syllable's number gives its leading consonant, its vowel and its trailing consonant.
constexpr char32_t first_syllable = 0xAC00;
constexpr char32_t last_syllable = 0xD7A3;
constexpr char32_t vowels = 21;
constexpr char32_t trailers = 28;

bool is_accent(char32_t c) { return c >= 0x300 && c <= 0x36F; }

void append_folded(std::u32string& text, char32_t c) {
  if (c < 0x80) return text.push_back(static_cast<char32_t>(to_lower(static_cast<char>(c))));
  if (c >= first_syllable && c <= last_syllable) {
    const char32_t number = c - first_syllable;
    text.push_back(0x1100 + number / (vowels * trailers));
    text.push_back(0x1161 + number / trailers % vowels);
    if (number % trailers != 0) text.push_back(0x11A7 + number % trailers);
    return;
  }
  for (const auto& [mark, composed, bases] : compositions) {
    const std::size_t at = composed.find(c);
    if (at == std::u32string_view::npos) continue;
    append_folded(text, bases[at]);
    return text.push_back(mark);
  }
  const std::size_t at = unfolded_letters.find(c);
  text.push_back(at == std::u32string_view::npos ? c : folded_letters[at]);
}

}  // namespace

std::string fold_name(std::string_view name) {
  if (std::ranges::all_of(name, is_ascii)) return lower_case(name);
  std::u32string letters;
  while (!name.empty()) append_folded(letters, take_code_point(name));
  // Several accents on one letter may come in any order.
  for (auto start = letters.begin(); start != letters.end();) {
    const auto end = std::find_if_not(start, letters.end(), is_accent);
    std::sort(start, end);
    start = std::find_if(end, letters.end(), is_accent);
  }
  std::string folded;
  for (const char32_t letter : letters) append_utf8(folded, letter);
  return folded;
}

bool may_fold_to_start_with(std::string_view name, std::string_view folded) {
  const auto [in_name, in_folded] = std::ranges::mismatch(name, folded, {}, to_lower);
  return in_folded == folded.end() || (in_name != name.end() && !is_ascii(*in_name));
}

}  // namespace esslc::project
