#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// Declares before its switch each variable whose declaration a later label can jump over.
//
//   switch (k) {                     { int n;
//     case 0: int n = 1;       =>      switch (k) {
//     case 1: return n;                  case 0: n = 1;
//   }                                    case 1: return n; } }
void hoist_switch_declarations(ir::Module& module);

}  // namespace esslc::passes
