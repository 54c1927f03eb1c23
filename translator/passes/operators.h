#pragma once

#include "translator/ir/module.h"
#include "translator/passes/formulas.h"

namespace esslc::passes {

// Leaves only operators that every shading language has. Equality is of scalars. Matrices are only
// added to or taken from each other, or multiplied. Only arithmetic mixes a scalar with a vector, a
// shift's count is unsigned, and an unsigned number has no negative.
//
//   a == b      // vec3     =>   all(equal(a, b))
//   a != b      // Light    =>   !equal_Light(a, b)
//   m / 2.0     // mat2     =>   mat2(m[0] / 2.0, m[1] / 2.0)
//   v >> n      // ivec2    =>   v >> uvec2(uint(n))
//
// Each assignment must be a statement whose target has no side effects (nested_effects.h).
void simplify_operator(ir::Module& module, Formulas& formulas, ir::Expr& expr);

}  // namespace esslc::passes
