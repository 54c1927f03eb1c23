#pragma once

#include <esslc/options.h>

#include "translator/ir/module.h"
#include "translator/link/bindings.h"
#include "translator/link/stage_layout.h"

namespace esslc::passes {

// Fills `layout` with this stage's share of `bindings`, and makes the globals agree with it: the
// uniforms that the host supplies are declared, and a vertex shader's varyings take the fragment
// shader's qualifiers, or stay private if nothing reads them.
//
//   out vec3 unread;                      vec3 unread;
//   out vec2 uv;   // read as centroid    centroid out vec2 uv;
//                                    =>   uniform esslc_DepthRangeParameters esslc_DepthRange;
//   z = gl_DepthRange.near;               z = esslc_DepthRange.near;
void place_interface(ir::Module& module, const link::Bindings& bindings, const Options& options,
                     link::StageLayout& layout);

}  // namespace esslc::passes
