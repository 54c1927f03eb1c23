#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// For a target whose `in` parameters cannot be assigned to.
//
//   void f(vec2 p) {        void f(vec2 p_in) {
//     p *= 2.0;        =>     vec2 p = p_in;
//   }                         p *= 2.0; }
void copy_written_parameters(ir::Module& module);

}  // namespace esslc::passes
