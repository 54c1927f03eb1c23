#pragma once

#include "translator/ir/module.h"
#include "translator/passes/formulas.h"

namespace esslc::passes {

// Replaces a call of a built-in function that is peculiar to GLSL: mod, isnan, isinf, inverse,
// outerProduct or matrixCompMult. Of the others, only `mix` is left with a scalar where it could
// take a vector, and the geometric ones are left with vectors.
//
//   mod(p, 2.0)          =>   vec2 mod_vec2(vec2 a, vec2 b) { return a - b * floor(a / b); }
//                             mod_vec2(p, vec2(2.0))
//   max(colour, 0.0)     =>   max(colour, vec3(0.0))
//   reflect(x, y)        =>   reflect(vec2(x, 0.0), vec2(y, 0.0)).x
void emulate_glsl_function(ir::Module& module, Formulas& formulas, ir::Expr& call);
// Does the same for each call of modf, which becomes one with an `out` argument.
void emulate_modf(ir::Module& module);

// Those of its formulas that HLSL and MSL need too.
Term mod_formula(const Formulas::Given& given);
// isnan or isinf by the bits, since a compiler may assume that no float is infinite or NaN.
Term non_finite_formula(const Formulas::Given& given);

}  // namespace esslc::passes
