#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Gives each statement that updates a variable its shortest operator.
//
//   x = x * a;   =>   x *= a;        x = a + x;   =>   x += a;        x -= 1.0;   =>   x--;
void shorten_assignments(ir::Module& module, Survey& survey);

}  // namespace esslc::passes::minifier
