#pragma once

#include <string_view>

#include "translator/ir/module.h"

namespace esslc::ir {

// Holds what `main` reaches against the invariants in nodes.h, and throws std::logic_error, naming
// `culprit`, if one is broken. Debug builds call it after each pass.
void verify(const Module& module, std::string_view culprit);

}  // namespace esslc::ir
