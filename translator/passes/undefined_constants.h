#pragma once

#include "translator/ir/module.h"
#include "translator/passes/formulas.h"

namespace esslc::passes {

// These two are for a target that refuses, while it compiles, what is only undefined in ESSL.

// Makes infinity and NaN at run time.
//
//   const float far = 1.0 / 0.0;   =>   float far = float_from_bits(0x7f800000u);
void defer_non_finite_constants(ir::Module& module);

// Passes a constant that would be refused as the node's operand through a function.
//
//   n / 0   =>   n / at_run_time_int(0)
//
// So too for a shift by 32 or more, `clamp` with crossed bounds, and `smoothstep` with equal edges.
void hide_refused_operand(ir::Module& module, Formulas& formulas, ir::Expr& expr);

}  // namespace esslc::passes
