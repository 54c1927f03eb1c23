#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

namespace esslc {

// Finds a word among a few hundred, each of which a space ends, by a hash table that is made while
// the library is compiled. The table holds offsets, so that loading the library relocates nothing.
template <const std::string_view& words>
class WordList {
 public:
  static bool contains(std::string_view word) { return offset_of(word).has_value(); }

  static std::optional<std::size_t> offset_of(std::string_view word) {
    if (word.empty()) return std::nullopt;
    for (std::size_t index = home_of(word);; index = (index + 1) % slot_count) {
      const Slot slot = slots[index];
      if (slot.length == 0) return std::nullopt;
      if (std::string_view(&words[slot.offset], slot.length) == word) return slot.offset;
    }
  }

 private:
  static_assert(words.size() <= UINT16_MAX);

  struct Slot {
    std::uint16_t offset;
    std::uint16_t length;  // 0 if the slot is free
  };

  static constexpr std::size_t slot_count =
      std::bit_ceil(4 * static_cast<std::size_t>(std::ranges::count(words, ' ')));

  static constexpr std::size_t home_of(std::string_view word) {
    const auto at = [word](std::size_t index) { return std::size_t{std::uint8_t(word[index])}; };
    const std::size_t size = word.size();
    return (at(0) * 331 + at(size / 2) * 89 + at(size - 1) * 7 + size * 613) % slot_count;
  }

  static constexpr auto slots = [] {
    std::array<Slot, slot_count> table{};
    for (std::size_t start = 0, end = 0; end < words.size(); ++end) {
      if (words[end] > ' ') continue;
      if (end != start) {
        std::size_t index = home_of(words.substr(start, end - start));
        while (table[index].length != 0) index = (index + 1) % slot_count;
        table[index] = {std::uint16_t(start), std::uint16_t(end - start)};
      }
      start = end + 1;
    }
    return table;
  }();
};

}  // namespace esslc
