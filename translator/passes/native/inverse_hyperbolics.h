#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// Computes asinh, acosh and atanh from logarithms, in a new function for each that is called.
//
//   atanh(v)   =>   vec2 esslc_Atanh2(vec2 x) { return log((1.0 + x) / (1.0 - x)) * 0.5; }
//                   esslc_Atanh2(v)
void emulate_inverse_hyperbolics(ir::Module& module);

}  // namespace esslc::passes
