#pragma once

#include <cstdint>
#include <string>

#include "translator/bridge/instructions.h"

namespace esslc {

// What decides the time and the stack that SPIRV-Cross needs.
struct CrossEffort {
  std::uint32_t depth = 0;  // of its recursion: into each callee, and from each block to the next
  std::string excess;       // which limit the module is past, or empty
};

CrossEffort measure_effort(SpirvWords spirv);

// HLSL has no falling through, so SPIRV-Cross writes a case again in each that falls into it, which
// multiplies where switches nest. Says which limit the copies would pass, or nothing.
std::string excess_of_fall_through(SpirvWords spirv);

}  // namespace esslc
