#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// Leaves only constructors that convert one whole value, fill a vector with one scalar, or join
// parts that fit exactly: scalars and vectors for a vector, and scalars or columns for a matrix.
//
//   vec3(uv, 1)     =>   vec3(uv, 1.0)
//   vec2(colour)    =>   colour.xy
//   mat3(model)     =>   mat3(model[0].xyz, model[1].xyz, model[2].xyz)
//   mat3(a * b)     =>   mat3_from_mat4(a * b)
void simplify_constructors(ir::Module& module);

}  // namespace esslc::passes
