#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Drops a variable's first value, if that is a constant and every path assigns each component
// before it is read. It may be the user's own, or a guard's zero that other rewrites made needless.
//
//   vec2 p = vec2(0.0);              vec2 p;
//   p.x = a; p.y = b;           =>   p.x = a; p.y = b;
//   gl_Position = vec4(p, p);        gl_Position = vec4(p, p);
void drop_initial_values(ir::Module& module, Survey& survey);

}  // namespace esslc::passes::minifier
