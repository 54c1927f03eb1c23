#pragma once

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"

namespace esslc::passes {

// Reports a `draw_id_name` that no variable can have, and then returns false.
bool check_draw_id_name(const Options& options, Diagnostics& diagnostics);

// Replaces each read of a draw parameter with the value that its source provides.
//
//   gl_Position = offsets[gl_DrawID];   =>   uniform highp int esslc_DrawID;
//                                            gl_Position = offsets[esslc_DrawID];
//
// `module.builtin(which)` then gives the stand-in, if there is one: a declared uniform or input
// whose own `builtin` is `none`. A read in an unreachable function declares nothing.
void lower_draw_parameters(ir::Module& module, const Options& options, Diagnostics& diagnostics);

}  // namespace esslc::passes
