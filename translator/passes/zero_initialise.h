#pragma once

#include "translator/ir/module.h"
#include "translator/passes/dialect.h"

namespace esslc::passes {

// Starts locals, globals, `out` parameters and outputs at zero.
//
//   vec3 sum;         =>   vec3 sum = vec3(0.0);
//   float taps[64];   =>   float taps[64];
//                          for (int esslc_i0 = 0; esslc_i0 < 64; ++esslc_i0) taps[esslc_i0] = 0.0;
void zero_initialise(ir::Module& module, Dialect dialect);

// Ends with `return` of zero each function that has a result and might run off its end.
void add_missing_returns(ir::Module& module, Dialect dialect);

// GLSL 1.20 refuses to link a vertex shader that never writes gl_Position.
void add_missing_position(ir::Module& module, Dialect dialect);

}  // namespace esslc::passes
