#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Passes that declare a uniform's std140 bytes as another type, and convert what is read.

// Declares the bytes of each row-major matrix as its transpose, and transposes what is read.
//
//   layout(row_major) uniform Bones {        uniform Bones {
//     mat4x3 skin[8];                   =>     mat3x4 skin[8];
//     Joint root;                              Joint_row_major root;
//   };                                       };
//   skin[i] * p                              transpose(skin[i]) * p
//   Joint j = root;                          Joint j = esslc_Transpose1(root);
void transpose_row_major_matrices(ir::Module& module, const TargetRow& target,
                                  Diagnostics& diagnostics);

// Declares bools as uints, and widens what std140 pads, so that each stride is the type's own size.
//
//   uniform float weights[4];        uniform vec4 weights[4];
//   uniform mat2 turn;               uniform mat2x4 turn;
//   uniform Light sun;          =>   uniform Light_std140 sun;   // if it has such a member
//   weights[i] * turn                float(weights[i]) * mat2(turn)
//   Light l = sun;                   Light l = esslc_Unpack1(sun);
//
// No struct may hold a sampler (separate_samplers.h).
void widen_uniforms(ir::Module& module, const TargetRow& target, Diagnostics& diagnostics);

}  // namespace esslc::passes
