#pragma once

#include <cstdint>
#include <vector>

#include "translator/base/ids.h"

namespace esslc::passes::minifier {

// A value for each id, which starts as `T{}`. Clearing takes constant time, so a pass can start
// afresh in each function.
template <class Id, class T>
class Table {
 public:
  Table() = default;
  // With room for the ids below `limit`.
  explicit Table(std::uint32_t limit) : entries_(limit) {}

  // A reference lasts until the table is asked about a higher id than ever before.
  T& operator[](Id id) {
    if (index_of(id) >= entries_.size()) [[unlikely]] {
      entries_.resize(std::size_t{index_of(id)} + entries_.size() / 2 + 16);
    }
    Entry& entry = entries_[index_of(id)];
    if (entry.generation != generation_) entry = {generation_};
    return entry.value;
  }

  void clear() { ++generation_; }

 private:
  struct Entry {
    std::uint32_t generation = 0;
    T value{};
  };

  std::vector<Entry> entries_;
  std::uint32_t generation_ = 0;
};

}  // namespace esslc::passes::minifier
