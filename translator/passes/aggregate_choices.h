#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// WebGL has no `?:` on structs and arrays, which desktop GLSL has.
//
//   Hit hit = is_near ? a : b;   =>   Hit hit = esslc_Choose1(is_near, a, b);
//
// Both are evaluated, so one with side effects is an error.
void lower_aggregate_choices(ir::Module& module, const TargetRow& target, Diagnostics& diagnostics);

}  // namespace esslc::passes
