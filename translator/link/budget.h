#pragma once

#include <cstddef>
#include <string_view>

#include <esslc/reflection.h>

namespace esslc::link {

// Bounds the memory of a reflection. One short line can declare millions of members.
class ReflectionBudget {
 public:
  static constexpr std::size_t mebibytes = 64;

  // An entry holds its name, its output name and at most as much again for its block.
  void spend_on(std::string_view name) { spent_ += sizeof(Uniform) + 3 * name.size(); }
  bool is_spent() const { return spent_ > mebibytes << 20U; }

 private:
  std::size_t spent_ = 0;
};

}  // namespace esslc::link
