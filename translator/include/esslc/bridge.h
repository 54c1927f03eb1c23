#pragma once

#include <esslc/export.h>

namespace esslc {

class Bridge;

// Adds HLSL, MSL and the other versions of GLSL to a compiler. Link `esslc::bridge` for it.
//
//   esslc::Compiler compiler(esslc::bridge());
//
// The call costs nothing, and any number of compilers and threads may share the result.
ESSLC_API const Bridge* bridge();

}  // namespace esslc
