#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Makes a constant of each global that is never written, and a local of each that only `main`
// names, so that the passes for those can work on them. The survey must be fresh.
//
//   float gain = 2.0, sum = 0.0;       =>   const float gain = 2.0;
//   void main() { sum += gain; }            void main() { float sum = 0.0; sum += gain; }
void localise_globals(ir::Module& module, Survey& survey);

}  // namespace esslc::passes::minifier
