#pragma once

#include <utility>
#include <vector>

#include "translator/ir/module.h"

namespace esslc::link {

// How many locations an attribute takes, or how many rows a varying. It must be no struct.
inline std::int64_t location_count(Type type) {
  return std::int64_t{type.columns()} * type.element_count();
}

// Which variable has each location. It grows as needed, so the caller applies the limit.
class Locations {
 public:
  struct Holder {
    const ir::Variable* variable = nullptr;
    int location = 0;
  };

  // Takes the variable's locations from `first` on, unless one of them is taken. In that case it
  // gives the holder.
  Holder claim(const ir::Variable& variable, int first) {
    const auto end = static_cast<std::size_t>(first + location_count(variable.type));
    if (holders_.size() < end) holders_.resize(end);
    const std::span wanted(holders_.begin() + first,
                           holders_.begin() + static_cast<std::ptrdiff_t>(end));
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (wanted[i] != nullptr) return {wanted[i], first + static_cast<int>(i)};
    }
    std::ranges::fill(wanted, &variable);
    return {};
  }

  // Takes the lowest run of free locations that is long enough, and gives its first.
  int claim_any(const ir::Variable& variable) {
    while (std::cmp_less(lowest_free_, holders_.size()) && holders_[lowest_free_] != nullptr) {
      ++lowest_free_;
    }
    int first = lowest_free_;
    while (claim(variable, first).variable != nullptr) ++first;
    return first;
  }

 private:
  std::vector<const ir::Variable*> holders_;
  int lowest_free_ = 0;  // all below it have holders
};

}  // namespace esslc::link
