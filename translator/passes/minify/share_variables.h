#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Spares a local its type: it takes over a variable whose value is no longer needed, or else joins
// an earlier declaration. Both have its own type and precision. Empty statements go too.
//
//   float a = f(); vec2 p = g(a, a);        float a = f(), c; vec2 p = g(a, a);
//   float b = p.x; h(b, b);            =>   a = p.x; h(a, a);
//   float c = p.y; h(b, c * c);             c = p.y; h(a, c * c);
void share_variables(ir::Module& module, Survey& survey);

}  // namespace esslc::passes::minifier
