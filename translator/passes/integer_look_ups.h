#pragma once

#include <string_view>

#include "translator/ir/module.h"

namespace esslc::passes {

// Makes the function that stands in for a look-up in an integer texture (look_ups.h). Such a
// texture is never filtered, so the result is one texel of one level. In a cube, the face is the
// layer of a texelFetch.
ir::FunctionId make_integer_look_up(ir::Module& module, const ir::Expr& call,
                                    std::string_view name);

}  // namespace esslc::passes
