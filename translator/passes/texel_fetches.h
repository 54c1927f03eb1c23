#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// Makes a texel that lies outside its texture zero, as WebGL 2 does.
//
//   texelFetch(cells, at, 0)   =>   fetch_sampler2D_ivec2_int(cells, at, 0)
//
// That function tests the place, the layer and the level.
void guard_texel_fetches(ir::Module& module);

}  // namespace esslc::passes
