#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>

namespace esslc::foreign {

// The numbers that are taken, among locations, the bindings of a set, or slots.
class Numbers {
 public:
  void take(std::uint64_t first, std::uint32_t count) {
    std::uint64_t end = first + count;
    auto next = ends_.lower_bound(first);
    if (next != ends_.begin() && std::prev(next)->second >= first) first = (--next)->first;
    for (; next != ends_.end() && next->first <= end; next = ends_.erase(next)) {
      end = std::max(end, next->second);
    }
    ends_[first] = end;
  }

  // The start of the lowest free run from `first` on.
  std::uint32_t find_free(std::uint64_t first, std::uint32_t count) const {
    auto run = ends_.upper_bound(first);
    if (run != ends_.begin()) --run;
    for (; run != ends_.end() && run->first < first + count; ++run) {
      first = std::max(first, run->second);
    }
    return static_cast<std::uint32_t>(first);
  }

  std::uint32_t take_free(std::uint64_t first, std::uint32_t count) {
    const std::uint32_t found = find_free(first, count);
    take(found, count);
    return found;
  }

 private:
  std::map<std::uint64_t, std::uint64_t> ends_;  // of runs that do not touch, by their first
};

}  // namespace esslc::foreign
