#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include <esslc/diagnostic.h>

#include "translator/base/characters.h"

namespace esslc {
namespace {

constexpr std::size_t max_word_size = 64;
constexpr unsigned edit_cost = 4;
constexpr unsigned case_cost = 1;

// The cost of the insertions, deletions, replacements and swaps that make one word of the other.
// Gives up with `limit` once it is plain that the cost is no less.
unsigned edit_distance(std::string_view a, std::string_view b, unsigned limit) {
  std::array<std::array<unsigned, max_word_size + 1>, 3> rows;
  for (unsigned j = 0; j <= b.size(); ++j) rows[0][j] = j * edit_cost;
  for (unsigned i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    const auto& two_above = rows[(i + 1) % 3];
    unsigned least = row[0] = i * edit_cost;
    for (unsigned j = 1; j <= b.size(); ++j) {
      unsigned replacement = edit_cost;
      if (lower_case(a[i - 1]) == lower_case(b[j - 1])) {
        replacement = a[i - 1] == b[j - 1] ? 0 : case_cost;
      }
      row[j] = std::min(above[j - 1] + replacement, std::min(above[j], row[j - 1]) + edit_cost);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + edit_cost);
      }
      least = std::min(least, row[j]);
    }
    if (least >= limit) return limit;
  }
  return rows[a.size() % 3][b.size()];
}

// A bit for each character that the word has, in either case. Some characters share a bit.
std::uint32_t characters_of(std::string_view word) {
  std::uint32_t bits = 0;
  for (const char c : word) bits |= 1U << (c & 31);
  return bits;
}

}  // namespace

std::optional<std::string_view> closest_spelling(std::string_view word,
                                                 std::span<const std::string_view> candidates) {
  if (word.size() > max_word_size) return {};
  // One edit for every three characters, and a slip of the shift key besides.
  const std::size_t edits = std::min<std::size_t>(word.size() / 3, 4);
  auto best_cost = static_cast<unsigned>((edits + 1) * edit_cost);
  std::optional<std::string_view> best;
  const std::uint32_t characters = characters_of(word);
  for (const std::string_view candidate : candidates) {
    if (candidate == word || candidate.size() > max_word_size) continue;
    if (candidate.size() > word.size() + edits || word.size() > candidate.size() + edits) continue;
    // Each character that the candidate lacks takes an edit.
    const std::uint32_t lacking = characters & ~characters_of(candidate);
    if (static_cast<std::size_t>(std::popcount(lacking)) > edits) continue;
    const unsigned cost = edit_distance(word, candidate, best_cost);
    if (cost < best_cost) {
      best_cost = cost;
      best = candidate;
    }
  }
  return best;
}

}  // namespace esslc
