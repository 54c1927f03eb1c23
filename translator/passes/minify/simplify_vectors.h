#pragma once

#include "translator/ir/module.h"

namespace esslc::passes::minifier {

// Shortens one swizzle, index, constructor or call of a built-in function, whose operands are as
// short as they can be.
//
//   v.zyx.xy   =>   v.zy             vec4(vec2(a, b), v.x, v.y)   =>   vec4(a, b, v.xy)
//   v[1]       =>   v.y              vec4(colour, 1.0).xyz        =>   colour
//   vec3(v4)   =>   v4.xyz           max(v, vec3(0.0))            =>   max(v, 0.0)
void simplify_vector(ir::Module& module, ir::Expr& expr);

// Replaces a vector whose components are all one scalar by that scalar.
void replace_splat(ir::Module& module, ir::Expr& vector);

}  // namespace esslc::passes::minifier
