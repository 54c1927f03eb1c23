#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "translator/base/arena.h"
#include "translator/base/characters.h"
#include "translator/base/name_table.h"

namespace esslc {

// Open addressing over the ids. A name's first 16 bytes, filled up with zeros, are its head. Most
// names are shorter than that, so one multiplication hashes them and one comparison finds them.
class NameTable::Index {
 public:
  explicit Index(std::vector<Name>& names);
  Index(std::vector<Name>& names, const Index& language);

  // `head` is that of `text`.
  [[gnu::always_inline]] NameId intern(Block head, std::string_view text) {
    const std::uint32_t slot = slot_of(head, text);
    const NameId id = slots_[slot];
    return id != NameId::none ? id : add(slot, head, text);
  }

  NameId find(std::string_view text) const { return slots_[slot_of(head_of(text), text)]; }
  static Block head_of(std::string_view text);

  std::size_t kept_count() const { return kept_count_; }
  void keep();
  void clear();

 private:
  static constexpr std::size_t text_block_size = 8192;

  [[gnu::always_inline]] static std::uint64_t mix(Block block, std::uint64_t seed) {
    const auto words = std::bit_cast<Words>(block);
    return folded_product(words[0] ^ seed ^ 0x9E3779B97F4A7C15U, words[1] ^ 0xD6E8FEB86659FD93U);
  }

  // The slot that holds the name, or the empty one where it belongs.
  [[gnu::always_inline]] std::uint32_t slot_of(Block head, std::string_view text) const {
    if (text.size() >= block_size) return slot_of_long(text);
    for (auto slot = static_cast<std::uint32_t>(mix(head, 0) >> 24);; ++slot) {
      slot &= slot_mask_;
      const NameId id = slots_[slot];
      if (bits_of(heads_[index_of(id)] == head) == 0xFFFF || id == NameId::none) return slot;
    }
  }

  std::uint32_t slot_of_long(std::string_view text) const;
  NameId add(std::uint32_t slot, Block head, std::string_view text);
  void rebuild(std::size_t slot_count);

  std::vector<Name>& names_;
  std::vector<NameId> slots_;
  std::uint32_t slot_mask_ = 0;
  std::vector<Block> heads_;  // by id
  std::size_t kept_count_ = 1;
  Arena kept_text_{text_block_size};
  Arena text_{text_block_size};
};

}  // namespace esslc
