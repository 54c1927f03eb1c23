#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// Cuts gl_FragData and gl_SecondaryFragDataEXT down to the last element that the shader names.
// They come with the largest size that the limits allow, which a driver may not have.
//
//   gl_FragData[1] = c;   // of a vec4[8]   =>   gl_FragData[1] = c;   // of a vec4[2]
void shrink_builtin_arrays(ir::Module& module);

}  // namespace esslc::passes
