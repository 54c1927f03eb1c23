#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <deque>
#include <optional>
#include <string_view>
#include <utility>

#include "translator/project/file_system.h"

namespace esslc::project {

// A quick hash that tells files and names apart; it is no defence against a forger. Records of
// outputs store it, so a change here takes a new version of their format.
class Digest {
 public:
  Digest& add(std::uint64_t word) {
    state_ = (state_ ^ word) * 0x9E3779B97F4A7C15U;
    state_ ^= state_ >> 29;
    return *this;
  }

  Digest& add(FileId id) { return add(id.device).add(id.number); }

  Digest& add(std::string_view bytes) {
    add(bytes.size());
    std::uint64_t word = 0;
    for (; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
      std::memcpy(&word, bytes.data(), sizeof word);
      add(word);
    }
    word = 0;
    for (const char c : bytes) word = word << 8 | static_cast<unsigned char>(c);
    return add(word);
  }

  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 1;
};

template <typename... Parts>
std::uint64_t digest_of(const Parts&... parts) {
  Digest digest;
  (digest.add(parts), ...);
  return digest.value();
}

// A set of eight bytes an item, to be filled first and asked afterwards.
class DigestSet {
 public:
  void insert(std::uint64_t digest) {
    items_.push_back(digest);
    is_sorted_ = false;
  }

  bool contains(std::uint64_t digest) { return std::ranges::binary_search(sorted(), digest); }

  // One that was inserted twice.
  std::optional<std::uint64_t> repeated() {
    const auto found = std::ranges::adjacent_find(sorted());
    return found == items_.end() ? std::nullopt : std::optional(*found);
  }

 private:
  std::deque<std::uint64_t>& sorted() {
    if (!std::exchange(is_sorted_, true)) std::ranges::sort(items_);
    return items_;
  }

  std::deque<std::uint64_t> items_;
  bool is_sorted_ = true;
};

}  // namespace esslc::project
