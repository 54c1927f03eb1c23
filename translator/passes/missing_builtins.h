#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Reports the first use of each built-in that the target lacks, and that no pass can supply.
// It changes nothing.
//
//   gl_PointSize = 4.0;        a warning: points are one pixel
//   uv = gl_PointCoord;        an error
void report_missing_builtins(ir::Module& module, const TargetRow& target, Diagnostics& diagnostics);

// `none` if only code that a pass has added names the variable.
Location first_use(const ir::Module& module, ir::VariableId id);

// Warns of each uniform's initialiser, which only desktop GLSL has.
void report_defaults(const ir::Module& module, const TargetRow& target, Diagnostics& diagnostics);

}  // namespace esslc::passes
