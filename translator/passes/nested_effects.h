#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// Leaves expressions that only compute and call. What else they did becomes statements before them,
// in the order of the source.
//
//   a[i++] = b;               =>   int tmp1 = i; i++; a[tmp1] = b;
//   x = lit ? shade(p) : y;   =>   if (lit) { x = shade(p); } else { x = y; }
//   split(p, q.x);            =>   float tmp2; split(p, tmp2); q.x = tmp2;   // an `out` argument
//
// Afterwards:
//
// - An assignment or an increment is a whole statement or a loop's step, and naming its target has
//   no side effects. The value of a `+=` does not write its target.
// - There is no comma. A `?:` is of scalars or vectors, and both may be computed before the test.
// - An `out` or `inout` argument is a whole local, which nothing else in the call writes.
// - Every loop is a `for_loop`. If its step takes several statements, they are its `otherwise`, and
//   the last may be `if (...) break;`. A loop without a condition has a `break`.
// - Coordinates with a layer or a depth can be repeated, or are spelled in parts (ir/look_up.h).
// - Brackets nest some two dozen deep at most.
void unnest_effects(ir::Module& module);

}  // namespace esslc::passes
