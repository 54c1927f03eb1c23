#pragma once

#include "translator/ir/module.h"
#include "translator/passes/formulas.h"

namespace esslc::passes {

// Leaves only constructors that convert one whole value, fill a vector with one scalar, or join
// parts that fit exactly: scalars and vectors for a vector, and scalars or columns for a matrix.
//
//   vec3(uv, 1)     =>   vec3(uv, 1.0)
//   vec2(colour)    =>   colour.xy
//   mat3(model)     =>   mat3(model[0].xyz, model[1].xyz, model[2].xyz)
//   mat3(a * b)     =>   mat3_from_mat4(a * b)
void simplify_constructor(ir::Module& module, Formulas& formulas, ir::Expr& expr);

// The scalar or vector with components of another base type, in that same simple form.
ir::ExprId with_base(ir::Module& module, ir::ExprId value, Base base);

}  // namespace esslc::passes
