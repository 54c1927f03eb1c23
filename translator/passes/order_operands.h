#pragma once

#include "translator/ir/module.h"
#include "translator/passes/dialect.h"

namespace esslc::passes {

// Makes drivers evaluate operands from left to right where the order matters.
//
//   total = i + next(i);   =>   total = (esslc_t1 = i, esslc_t1 + next(i));
//
// The comma leaves the work where it was, so short circuits and loop conditions need no care.
void order_operands(ir::Module& module, Dialect dialect);

}  // namespace esslc::passes
