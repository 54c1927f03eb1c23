#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace esslc {

// Memory that is freed all at once. Addresses are stable, and a cleared arena reuses its blocks.
class Arena {
 public:
  Arena() = default;
  explicit Arena(std::size_t block_size) : block_size_(block_size) {}

  // Uninitialised.
  template <class T>
  std::span<T> allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    const std::size_t bytes = (count * sizeof(T) + alignment - 1) & ~(alignment - 1);
    if (bytes > static_cast<std::size_t>(end_ - next_)) [[unlikely]] {
      start_block(bytes);
    }
    T* items = reinterpret_cast<T*>(next_);
    next_ += bytes;
    return {items, count};
  }

  template <class T>
  std::span<std::remove_const_t<T>> copy(std::span<T> items) {
    const auto copied = allocate<std::remove_const_t<T>>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copied.begin());
    return copied;
  }

  std::string_view copy(std::string_view text) {
    return {copy(std::span(text)).data(), text.size()};
  }

  // The contents at one time. They may hold pointers, since they go back to the same addresses.
  struct Saved {
    std::vector<std::byte> bytes;
    std::size_t block_count = 0;
  };
  Saved saved() const;
  // Nothing may have been allocated after a `clear` since it was saved.
  void restore(const Saved& saved);

  void clear() {
    blocks_in_use_ = 0;
    next_ = end_ = nullptr;
  }

 private:
  static constexpr std::size_t alignment = 8;

  struct Block {
    std::unique_ptr<std::byte[]> bytes;
    std::size_t size = 0;
  };

  [[gnu::cold]] void start_block(std::size_t bytes);

  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  std::vector<Block> blocks_;
  std::size_t blocks_in_use_ = 0;
  std::size_t block_size_ = std::size_t{64} * 1024;
};

}  // namespace esslc
