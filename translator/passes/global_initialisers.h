#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// Moves the initialisers that are not constant to the start of `main`. Browsers take them in
// ESSL 1.00, and drivers do not.
//
//   float twice = 2.0 * scale;   =>   float twice;
//                                     void main() { twice = 2.0 * scale; ... }
void move_global_initialisers(ir::Module& module);

}  // namespace esslc::passes
