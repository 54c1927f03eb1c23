#pragma once

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"

namespace esslc::passes {

// Runs every rewrite that `options.target` needs, on a module without errors whose invariance has
// been settled (invariance.h). Afterwards:
//
// - Names are those of the target (rename.h), so link and reflect first.
// - Draw parameters come from where `options.draw_id` says (draw_parameters.h).
// - An active global's initialiser is a constant, and `main` assigns the others.
// - If `options.guarded`, nothing is read before it has a value, and every index is in range.
// - Only constants pick the sampler that a call is given.
//
// `is_active` and `is_reachable` are kept up to date. Write nothing if this reports an error.
void lower(ir::Module& module, const Options& options, Diagnostics& diagnostics);

}  // namespace esslc::passes
