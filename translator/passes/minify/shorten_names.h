#pragma once

#include "translator/ir/module.h"

namespace esslc::passes::minifier {

// Gives the shortest names to all that no host can see: functions, variables outside the interface,
// the instances of blocks, and structs that no interface variable has, with their fields.
//
//   float falloff(float distance)   =>   float a(float e)
//
// The most frequent get the shortest. Locals start afresh in each function and each block, and may
// hide a global that their function does not use.
void shorten_names(ir::Module& module);

}  // namespace esslc::passes::minifier
