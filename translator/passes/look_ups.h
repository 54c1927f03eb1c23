#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/stage_layout.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Replaces the look-ups that a target lacks by functions that pick and fetch the texels themselves:
// those in integer textures (integer_look_ups.h), and shadow look-ups at a chosen level
// (shadow_look_ups.h). The host supplies each such sampler's state, which travels with the sampler
// through calls.
//
//   uvec4 read(usampler2D s) {        uvec4 read(usampler2D s, ivec4 esslc_State0) {
//     return texture(s, uv);     =>     return esslc_LookUp1(s, esslc_State0, uv);
//   }                                 }
//   read(ids)                         read(ids, esslc_States[0])
//   texture(shadows, p, 0.0)          texture(shadows, p)
//
// A look-up in a cube of integers is an error if the target does not bind it as six layers.
// Samplers must be separate (separate_samplers.h), and no look-up projective
// (projective_look_ups.h).
void emulate_look_ups(ir::Module& module, const link::StageLayout& layout, const TargetRow& target,
                      Diagnostics& diagnostics);

}  // namespace esslc::passes
