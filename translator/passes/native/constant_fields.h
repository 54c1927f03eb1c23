#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// In MSL a constant array lies in another address space than a local struct, whose field it then
// cannot initialise. This has such an array built where it is used.
//
//   Blur(radius, weights)   =>   Blur(radius, float[2](0.75, 0.25))   // no longer a constant
void build_constant_fields(ir::Module& module);

}  // namespace esslc::passes
