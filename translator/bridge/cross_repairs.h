#pragma once

// What SPIRV-Cross must be told so as to write correct code, where no change to the shader's own
// constructs would say it. These serve modules from glslang too.

#include <spirv_cross_parsed_ir.hpp>

#include <cstdint>
#include <vector>

#include <esslc/enums.h>

namespace esslc {

struct CrossRepairs {
  std::vector<std::uint32_t> temporaries;  // values that must be declared, and not written inline
  bool interpolates_at_centroid = false;
};

// Changes the module's marks on loops and on its interface, and gives what only the compiler can be
// told.
CrossRepairs prepare_for(Target target, spirv_cross::ParsedIR& ir);

}  // namespace esslc
