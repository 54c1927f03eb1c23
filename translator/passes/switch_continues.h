#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// For fxc, which refuses a `continue` that has a switch nearer than its loop.
//
//   switch (k) {                 bool esslc_Continues = false;
//     case 0: continue;     =>   switch (k) {
//   }                              case 0: esslc_Continues = true; break;
//                                }
//                                if (esslc_Continues) continue;
void move_continues_out_of_switches(ir::Module& module);

// The same for a switch within another, from which Mesa's `continue` leaves only the outer switch.
void move_continues_out_of_inner_switches(ir::Module& module, const ir::Function& function);

}  // namespace esslc::passes
