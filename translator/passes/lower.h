#pragma once

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/bindings.h"
#include "translator/link/stage_layout.h"

namespace esslc::passes {

// Runs the rewrites that every target shares, and those for GLSL, on a module without errors whose
// invariance has been settled (invariance.h). Afterwards:
//
// - Names are those of the target (rename.h), so link, bind and reflect first.
// - Draw parameters come from where `options.draw_id` says (draw_parameters.h).
// - An active global's initialiser is a constant, and `main` assigns the others.
// - If `options.guarded`, nothing is read before it has a value, and every index is in range.
// - Only constants pick the sampler that a call is given.
//
// `is_active` and `is_reachable` are kept up to date. Write nothing if this reports an error.
void lower(ir::Module& module, const Options& options, Diagnostics& diagnostics);

// Runs after `lower`, for a target whose API is not OpenGL. Afterwards the shader does in that API
// what the source does in OpenGL, has none of the target's gaps, and declares what `layout` says.
void lower_for_api(ir::Module& module, const link::Bindings& bindings, const Options& options,
                   link::StageLayout& layout, Diagnostics& diagnostics);

}  // namespace esslc::passes
