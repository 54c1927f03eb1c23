#pragma once

#include <cassert>
#include <cstdint>
#include <new>
#include <vector>

#include "translator/base/arena.h"
#include "translator/base/ids.h"

namespace esslc {

// Items behind typed ids. Id 0 is `none`. A reference stays valid while more items are added. The
// items lie in the arena, so a copy of a pool shares them.
template <class Id, class T>
class Pool {
 public:
  explicit Pool(Arena* arena) : arena_(arena) {}

  Id add(const T& item) {
    return add_made([&item] { return item; });
  }

  // Has `make` build the item in its place. Copying one whose members were only just stored would
  // stall the processor.
  template <class Make>
  Id add_made(const Make& make) {
    if (next_ == chunk_end_) [[unlikely]] {
      add_chunk();
    }
    new (next_++) T(make());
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
    next_ = chunk_end_ = nullptr;
    end_ = 1;
  }

 private:
  static constexpr std::uint32_t chunk_bits = 7;
  static constexpr std::uint32_t chunk_size = 1 << chunk_bits;

  T& item(Id id) const {
    assert(index_of(id) != 0 && index_of(id) < end_);
    return chunks_[index_of(id) >> chunk_bits][index_of(id) % chunk_size];
  }

  [[gnu::cold, gnu::noinline]] void add_chunk() {
    chunks_.reserve(8);
    chunks_.push_back(arena_->allocate<T>(chunk_size).data());
    next_ = chunks_.back() + end_ % chunk_size;
    chunk_end_ = chunks_.back() + chunk_size;
  }

  Arena* arena_;
  std::vector<T*> chunks_;
  T* next_ = nullptr;
  T* chunk_end_ = nullptr;
  std::uint32_t end_ = 1;
};

}  // namespace esslc
