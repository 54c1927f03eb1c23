#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"

namespace esslc::passes {

// Browsers let a variable pick a sampler. Drivers take only a constant, or a loop that they unroll.
//
//   texture(maps[i], uv)   =>   esslc_Pick1(maps, i, uv)
//
//   vec4 esslc_Pick1(sampler2D esslc_a0[2], int esslc_Index, vec2 esslc_a1) {
//     if (esslc_Index <= 0) return texture(esslc_a0[0], esslc_a1);
//     return texture(esslc_a0[1], esslc_a1);
//   }
void make_sampler_indices_constant(ir::Module& module, Diagnostics& diagnostics);

// Whether the shader has both an array with samplers and a variable index.
bool may_pick_samplers(const ir::Module& module);

}  // namespace esslc::passes
