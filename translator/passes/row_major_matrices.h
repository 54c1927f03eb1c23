#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"

namespace esslc::passes {

// Declares the bytes of each row-major matrix as its transpose, and transposes what is read.
//
//   layout(row_major) uniform Bones {        uniform Bones {
//     mat4x3 skin[8];                   =>     mat3x4 skin[8];
//     Joint root;                              Joint_row_major root;
//   };                                       };
//   skin[i] * p                              transpose(skin[i]) * p
//   Joint j = root;                          Joint j = esslc_Transpose1(root);
void transpose_row_major_matrices(ir::Module& module, Diagnostics& diagnostics);

}  // namespace esslc::passes
