#pragma once

#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Makes drivers evaluate operands from left to right where the order matters.
//
//   total = i + next(i);   =>   total = (esslc_t1 = i, esslc_t1 + next(i));
//
// The temporaries are assigned within the expression, so short circuits and loop conditions keep
// their meaning.
void order_operands(ir::Module& module, const TargetRow& target);

}  // namespace esslc::passes
