#pragma once

#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// For a target whose `discard` only marks the fragment, and then goes on to the next statement.
//
//   if (alpha < 0.5) discard;   =>   if (alpha < 0.5) { discard; return vec4(0.0); }
//
// With Convention::discard_demotes, going on is harmless and gives the neighbours their
// derivatives. So only a function returns that has a loop which might otherwise never end.
//
// The callers of a function that discards go on too, so then a flag ends such loops everywhere.
//
//   while (true) { march(); }   =>   while (true) { if (esslc_Discarded) break; march(); }
void return_after_discards(ir::Module& module, const TargetRow& target);

}  // namespace esslc::passes
