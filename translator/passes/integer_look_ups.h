#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/stage_layout.h"
#include "translator/target/target.h"

namespace esslc::passes {

// For a target that cannot sample integers. Such a texture is never filtered, so a look-up is one
// texel of one level, which a new function works out from the sampler's wrap modes and filter.
// The host supplies those, and they travel with the sampler through calls.
//
//   uvec4 read(usampler2D s) {        uvec4 read(usampler2D s, ivec4 esslc_State0) {
//     return texture(s, uv);     =>     return esslc_LookUp1(s, esslc_State0, uv);
//   }                                 }
//   read(ids)                         read(ids, esslc_States[0])
//
// A look-up in a cube becomes a texelFetch whose layer is the face, or an error if the target does
// not bind it as six layers. Samplers must be separate (separate_samplers.h), and no look-up
// projective (projective_look_ups.h).
void emulate_integer_look_ups(ir::Module& module, const link::StageLayout& layout,
                              const TargetRow& target, Diagnostics& diagnostics);

}  // namespace esslc::passes
