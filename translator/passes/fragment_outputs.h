#pragma once

#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Turns gl_FragColor and gl_FragData into declared outputs, or the reverse, as the dialect needs.
//
//   gl_FragColor = c;   =>   layout(location = 0) out vec4 esslc_FragColor;
//                            esslc_FragColor = c;
//
// Where the two do not correspond, the shader writes a global, which is copied after `main`. The
// same goes for a built-in array that the shader uses as a whole: gl_FragData or a sample mask.
void lower_fragment_outputs(ir::Module& module, const TargetRow& target);

}  // namespace esslc::passes
