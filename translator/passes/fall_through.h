#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// Joins the cases that fall into one another, so that each case is left by a jump or is the last.
// No statement is copied, so nested switches do not multiply.
//
//   switch (k) {                     int selector = k;
//     case 1: a();                   switch (selector) {
//     case 2: b(); break;      =>      case 1: case 2:
//   }                                    if (selector == 1) { a(); }
//                                        b(); break;
//                                    }
//
// No case may use a variable that another declares (switch_declarations.h).
void remove_fall_through(ir::Module& module);

}  // namespace esslc::passes
