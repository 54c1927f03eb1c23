#pragma once

#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Starts locals, globals, `out` parameters and outputs at zero.
//
//   vec3 sum;         =>   vec3 sum = vec3(0.0);
//   float taps[64];   =>   float taps[64];
//                          for (int esslc_i0 = 0; esslc_i0 < 64; ++esslc_i0) taps[esslc_i0] = 0.0;
//
// Even without `guarded`, it adds two things that drivers demand: a `return` where a function might
// run off its end, and a write to gl_Position if the shader has none.
void zero_initialise(ir::Module& module, const TargetRow& target, bool guarded);

}  // namespace esslc::passes
