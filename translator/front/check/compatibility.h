#pragma once

#include "builtins/language/variables.h"
#include "translator/front/check/context.h"

// The built-in structs, and the fixed-function variables of desktop GLSL's compatibility profile.
namespace esslc::check {

// Turns the type of a keyword's or a built-in variable's row into the module's own.
Type resolve_builtin_type(Context& context, Type type);

// Returns the variable of a row, which is added to the module at its first use.
VariableId fixed_function_variable(Context& context, const VariableRow& row, Identifier identifier);

// `ftransform()`
ExprId fixed_transform(Context& context, Location location);

// `varying vec4 gl_TexCoord[2];`, or `flat in vec4 gl_Color;`
void redeclare_fixed_function(Context& context, const VariableRow& row,
                              const ir::Variable& written);

}  // namespace esslc::check
