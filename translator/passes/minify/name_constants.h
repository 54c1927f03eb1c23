#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Makes a `const` global of each constant that is long and frequent enough, and of each that must
// lift an operation to its own precision, as a literal cannot.
//
//   sin(a * 6.2831855) + cos(b * 6.2831855) + ...   =>   const float c = 6.2831855;
//                                                        sin(a * c) + cos(b * c) + ...
//
// Afterwards no literal has a precision.
void name_constants(ir::Module& module, Survey& survey);

}  // namespace esslc::passes::minifier
