#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// For a target that refuses, while it compiles, what is only undefined in ESSL. Infinity and NaN
// are made at run time, and a constant that would be refused as an operand goes through a function.
//
//   const float far = 1.0 / 0.0;   =>   float far = float_from_bits(0x7f800000u);
//   n / 0                          =>   n / at_run_time_int(0)
//
// So too for a shift by 32 or more, `clamp` with crossed bounds, and `smoothstep` with equal edges.
void defer_undefined_constants(ir::Module& module);

}  // namespace esslc::passes
