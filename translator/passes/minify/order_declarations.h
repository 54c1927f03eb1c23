#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Puts globals of one type together, so that the writer can declare them at once, and each function
// before its callers, so that none needs a prototype.
//
//   uniform float a; void f(); uniform vec2 b;   =>   uniform float a, c; uniform vec2 b;
//   void main() { f(); }                              void f() { ... }
//   uniform float c; void f() { ... }                 void main() { f(); }
//
// Attributes, fragment outputs and blocks keep their order, by which drivers number them.
void order_declarations(ir::Module& module, Survey& survey);

}  // namespace esslc::passes::minifier
