#pragma once

#include "translator/ir/module.h"

namespace esslc::passes::minifier {

// Folds a node whose operands have become constants, and says whether it did.
//
//   2.0 * 3.0   =>   6.0
//
// A compiler would refuse an index out of range, and would fold an undefined result to another
// value than the GPU gives. There one operand becomes a variable again.
//
//   pow(-1.0, 2.0)   =>   float a = -1.0; ... pow(a, 2.0)
bool fold(ir::Module& module, ir::Expr& expr);

// Replaces a constant by a global that has its value and is not `const`.
void hide_constant(ir::Module& module, ir::Expr& constant);

}  // namespace esslc::passes::minifier
