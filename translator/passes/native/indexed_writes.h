#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// For a target that cannot write to a component or a column that a variable picks. The write goes
// to a temporary, and then the whole vector or matrix is written.
//
//   v[i] = x;   =>   esslc_w1 = i, esslc_w2 = x,
//                    v = vec2(esslc_w1 == 0 ? esslc_w2 : v[0], esslc_w1 == 1 ? esslc_w2 : v[1]),
//                    esslc_w2;
//
// So too for `+=`, `++` and `out` arguments. The commas keep the order of evaluation.
void lower_indexed_writes(ir::Module& module);

// Whether `write`, which is an assignment, an increment or a call, is wanted for `lvalue`.
using WriteFilter = bool (*)(const ir::Module& module, const ir::Expr& write, ir::ExprId lvalue);

// Does the same for the writes that another pass picks. Each then has only temporaries and
// constants as operands, and a plain assignment without other side effects follows it.
void write_through_temporaries(ir::Module& module, ir::Function& function, WriteFilter is_wanted);

}  // namespace esslc::passes
