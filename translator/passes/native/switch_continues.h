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

}  // namespace esslc::passes
