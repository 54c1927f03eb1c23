#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// For a target whose `discard` only marks the fragment, and then goes on to the next statement.
//
//   if (alpha < 0.5) discard;   =>   if (alpha < 0.5) { discard; return vec4(0.0); }
void return_after_discards(ir::Module& module);

}  // namespace esslc::passes
