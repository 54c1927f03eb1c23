#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace esslc {

// What decides the time and the stack that SPIRV-Cross needs.
struct CrossEffort {
  std::uint32_t block_count = 0;
  std::string excess;  // which limit the module is past, or empty
};

CrossEffort measure_effort(std::span<const std::uint32_t> spirv);

}  // namespace esslc
