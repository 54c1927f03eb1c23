#pragma once

#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Drops what follows a jump, the branch that a constant condition skips, and unused locals.
//
//   if (false) { a(); } else { b(); return; c(); }   =>   { b(); return; }
void remove_dead_code(ir::Module& module);

// Gives the shortest names to functions and to variables outside the interface.
//
//   float falloff(float distance)   =>   float b(float a)
void shorten_names(ir::Module& module);

// Makes a lowered module as short to print as it can be. It runs last.
void minify(ir::Module& module, const TargetRow& target);

}  // namespace esslc::passes
