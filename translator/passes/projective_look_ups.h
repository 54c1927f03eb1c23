#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// Has the shader itself divide the coordinates of each projective look-up.
//
//   textureProjLod(image, p, 1.0)   =>   vec2 esslc_Project4To2(vec4 p) { return p.xy / p.w; }
//                                        textureLod(image, esslc_Project4To2(p), 1.0)
void divide_projective_look_ups(ir::Module& module);

}  // namespace esslc::passes
