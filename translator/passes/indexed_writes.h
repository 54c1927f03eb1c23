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

}  // namespace esslc::passes
