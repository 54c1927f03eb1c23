#pragma once

#include <cassert>
#include <cstdint>
#include <new>
#include <vector>

#include "translator/base/arena.h"
#include "translator/base/ids.h"

namespace esslc {

// Items behind typed ids. Id 0 is `none`. A reference stays valid while more items are added.
template <class Id, class T>
class Pool {
 public:
  explicit Pool(Arena& arena) : arena_(arena) {}

  Id add(const T& item) {
    if (end_ >> chunk_bits == chunk_count_) [[unlikely]] {
      add_chunk();
    }
    new (&slot(end_)) T(item);
    return static_cast<Id>(end_++);
  }

  T& operator[](Id id) { return item(id); }
  const T& operator[](Id id) const { return item(id); }

  // One more than the highest id: the size of a table that ids index.
  std::uint32_t id_limit() const { return end_; }

  // For `for (Id id : pool.ids())`. Items added meanwhile are not visited.
  struct IdRange {
    struct Iterator {
      std::uint32_t index;
      Id operator*() const { return static_cast<Id>(index); }
      void operator++() { ++index; }
      bool operator==(const Iterator&) const = default;
    };
    std::uint32_t limit;
    Iterator begin() const { return {1}; }
    Iterator end() const { return {limit}; }
  };
  IdRange ids() const { return {end_}; }

  // The memory goes back when the arena is cleared.
  void clear() {
    chunks_.clear();
    chunk_count_ = 0;
    end_ = 1;
  }

 private:
  static constexpr std::uint32_t chunk_bits = 7;
  static constexpr std::uint32_t chunk_size = 1 << chunk_bits;

  T& item(Id id) const {
    assert(index_of(id) != 0 && index_of(id) < end_);
    return slot(index_of(id));
  }
  T& slot(std::uint32_t index) const { return chunks_[index >> chunk_bits][index % chunk_size]; }

  [[gnu::noinline]] void add_chunk() {
    chunks_.push_back(arena_.allocate<T>(chunk_size).data());
    ++chunk_count_;
  }

  Arena& arena_;
  std::vector<T*> chunks_;
  std::uint32_t chunk_count_ = 0;
  std::uint32_t end_ = 1;
};

}  // namespace esslc
