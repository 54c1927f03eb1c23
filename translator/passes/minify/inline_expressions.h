#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Replaces the calls of a function that only returns an expression by that expression, if the
// whole comes out shorter. The survey's calls must be valid.
//
//   float square(float x) { return x * x; }   =>   a * a + b * b
//   square(a) + square(b)
void inline_expressions(ir::Module& module, Survey& survey);

}  // namespace esslc::passes::minifier
