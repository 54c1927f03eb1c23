#pragma once

#include <span>

#include "translator/front/check/context.h"
#include "translator/front/check/functions.h"

// From GLSL 1.20 on, integers become floats wherever floats are wanted. The IR has no implicit
// conversions, so each gets a constructor. In the other versions, these functions change nothing.
namespace esslc::check {

bool converts(const Context& context, Type from, Type to);

// The value as a `wanted` if it converts, and else as it is.
ExprId converted(Context& context, ExprId value, Type wanted);
// The value with floats for its integers, if `other` is made of floats.
ExprId converted_beside(Context& context, ExprId value, Type other);

// The user's one overload that takes these types after conversions. Several are an error.
FunctionId find_converting_function(Context& context, Identifier name, std::span<const Type> types);
// The built-in overload that does. `types` becomes those of its parameters.
BuiltinMatch find_converting_builtin(const Context& context, NameId name, std::span<Type> types);

}  // namespace esslc::check
