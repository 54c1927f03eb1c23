#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/bindings.h"
#include "translator/link/stage_layout.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Sends the clip and cull distances that the fragment shader reads as ordinary varyings too.
// SPIRV-Cross declares them after the position in one stage and before it in the other, and
// Direct3D matches the stages by order.
//
//   gl_ClipDistance[0] = d;     =>   ...; esslc_ClipDistance0 = gl_ClipDistance[0];   // vertex
//   fade = gl_ClipDistance[0];       esslc_ClipDistance[0] = esslc_ClipDistance0; ... // fragment
//
// Both stages must agree on that, so in a fragment shader on its own such a read is an error.
void pass_distances_as_varyings(ir::Module& module, const link::Bindings& bindings,
                                const TargetRow& target, link::StageLayout& layout,
                                Diagnostics& diagnostics);

}  // namespace esslc::passes
