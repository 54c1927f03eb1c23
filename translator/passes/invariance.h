#pragma once

#include <esslc/enums.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"

namespace esslc::passes {

// Makes the qualifiers of varyings match across the stages where the target demands it, and leaves
// `is_invariant` only on the variables that the output must declare invariant.
//
// In ESSL 3.00 only the vertex shader says it of a varying. ESSL 1.00, and GLSL before 4.20, link
// only if the fragment shader repeats it:
//
//   invariant out vec2 uv;   // vertex     =>   invariant varying vec2 uv;
//   in vec2 uv;              // fragment        invariant varying vec2 uv;
//
// Before GLSL 4.30, `centroid` and `sample` must match too. The fragment shader decides:
//
//   centroid out vec2 uv;    // vertex     =>   out vec2 uv;
//   in vec2 uv;              // fragment        in vec2 uv;
//
// One module is null for a stage on its own. A vertex shader's varyings then lose `invariant` in
// those dialects, with a warning. Runs before lowering, while the stages' names can be compared.
void settle_invariance(ir::Module* vertex, ir::Module* fragment, Target target,
                       Diagnostics& diagnostics);

}  // namespace esslc::passes
