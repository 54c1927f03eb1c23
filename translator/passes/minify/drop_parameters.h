#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Drops each parameter that its function never names, or for which every call gives the same
// constant, uniform or input. The survey must be fresh.
//
//   float f(float x, float k, int unused) { ... }   =>   float f(float x) { float k = 2.0; ... }
//   f(a, 2.0, 1) + f(b, 2.0, 2)                          f(a) + f(b)
void drop_parameters(ir::Module& module, Survey& survey);

}  // namespace esslc::passes::minifier
