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
  // A reference lasts until the table is asked about a higher id than ever before.
  T& operator[](Id id) {
    if (index_of(id) >= entries_.size()) [[unlikely]] {
      entries_.resize(2 * std::size_t{index_of(id)} + 64);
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
