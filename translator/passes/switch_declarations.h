#pragma once

#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Declares before its switch each variable whose declaration a later label can jump over.
//
//   switch (k) {                     { int n;
//     case 0: int n = 1;       =>      switch (k) {
//     case 1: return n;                  case 0: n = 1;
//   }                                    case 1: return n; } }
//
// In a target where each case is a scope, constants move too, and only what a later case names.
void hoist_switch_declarations(ir::Module& module, const TargetRow& target);

}  // namespace esslc::passes
