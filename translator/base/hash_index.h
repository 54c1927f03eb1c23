#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace esslc {

// Values under 64-bit keys, which may repeat. Unlike the standard's maps it allocates nothing for
// an entry, and `clear` takes no time and keeps the memory.
template <class Value>
class HashIndex {
 public:
  void add(std::uint64_t key, Value value) {
    entries_.push_back({key, value});
    if (entries_.size() <= buckets_.size() / 2) {
      link(entries_.size());
      return;
    }
    buckets_.assign(std::max<std::size_t>(buckets_.size() * 4, 64), 0);
    for (std::size_t number = 1; number <= entries_.size(); ++number) link(number);
  }

  // The latest value under the key that `fits`.
  template <class Predicate>
  std::optional<Value> find(std::uint64_t key, Predicate fits) const {
    for (std::uint32_t number = buckets_.empty() ? 0 : buckets_[bucket_of(key)]; number != 0;) {
      const Entry& entry = entries_[number - 1];
      if (entry.key == key && fits(entry.value)) return entry.value;
      number = entry.next;
    }
    return {};
  }
  std::optional<Value> find(std::uint64_t key) const {
    return find(key, [](Value) { return true; });
  }

  void clear() {
    entries_.clear();
    buckets_.clear();
  }

 private:
  // Entries are numbered from 1, and 0 ends a bucket's chain.
  struct Entry {
    std::uint64_t key;
    Value value;
    std::uint32_t next = 0;
  };

  std::size_t bucket_of(std::uint64_t key) const {
    return (key * 0x9E3779B97F4A7C15U >> 32) * buckets_.size() >> 32;
  }

  void link(std::size_t number) {
    Entry& entry = entries_[number - 1];
    entry.next = std::exchange(buckets_[bucket_of(entry.key)], static_cast<std::uint32_t>(number));
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> buckets_;
};

}  // namespace esslc
