#pragma once

#include "translator/ir/module.h"
#include "translator/passes/definite_assignment.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Finds the zeros that something may read. It goes by the parser's notes of each function's callees
// and globals, so it must come before any rewrite. What it finds stays true after them.
DefiniteAssignment find_needed_zeros(const ir::Module& module, const TargetRow& target);

// Starts locals, globals, `out` parameters and outputs at zero, unless every path assigns to them
// before they are read. Where the target zeroes variables itself, that leaves the parameters.
//
//   vec3 sum; sum += a;   =>   vec3 sum = vec3(0.0); sum += a;
//   vec3 sum; sum = a;    =>   the same
//   float taps[256];      =>   float taps[256];
//                              for (int esslc_i0 = 0; ...) taps[esslc_i0] = 0.0;
//
// Even without `needed`, it adds two things that drivers demand: a `return` where a function might
// run off its end, and a write to gl_Position if the shader has none.
void zero_initialise(ir::Module& module, const TargetRow& target, const DefiniteAssignment* needed);

}  // namespace esslc::passes
