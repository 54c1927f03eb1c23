#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// For a target whose `in` parameters cannot be assigned to, and whose `out` parameters are pointers
// to whatever the caller has. If `guarded`, those start at zero, unless the first use assigns one.
//
//   void f(vec2 p, out float d) {        void f(vec2 p_in, out float d) {
//     p *= 2.0;                     =>     vec2 p = p_in;
//     if (p.x > 0.0) d = 1.0;              d = 0.0;
//   }                                      p *= 2.0; ...
void copy_written_parameters(ir::Module& module, bool guarded);

}  // namespace esslc::passes
