#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Gives each field of a local struct, and each element of a local array, a variable of its own, if
// nothing reads the whole or indexes it by a variable.
//
//   Light light = Light(p, c);   =>   vec3 position = p, colour = c;
//   return light.colour;              return colour;
void split_variables(ir::Module& module, Survey& survey);

}  // namespace esslc::passes::minifier
