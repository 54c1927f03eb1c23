#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Moves the body of a function that is called once to just before the statement that calls it.
//
//   float fog(float z) {                      float z = depth, result;
//     if (z < 0.0) { seen++; return 0.0; }    if (z < 0.0) { seen++; result = 0.0; }
//     return exp(-z);                    =>   else result = exp(-z);
//   }                                         colour *= result;
//   colour *= fog(depth);
//
// A call stays if the statement may skip it, or if the function returns from within a loop. The
// survey must be fresh, and its calls stay valid. It relies on order_operands.h: the operands of
// one node may be evaluated in any order.
void inline_functions(ir::Module& module, Survey& survey);

}  // namespace esslc::passes::minifier
