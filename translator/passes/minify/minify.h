#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// Drops what follows a jump, the branch that a constant condition skips, and unused locals.
//
//   if (false) { a(); } else { b(); return; c(); }   =>   { b(); return; }
void remove_dead_code(ir::Module& module);

// Gives the shortest names to functions and to variables outside the interface.
//
//   float falloff(float distance)   =>   float b(float a)
void shorten_names(ir::Module& module);

}  // namespace esslc::passes
