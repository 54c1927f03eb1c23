#pragma once

#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Says in another way what some OpenGL drivers are known to miscompile.
//
//   a && next(i)   =>   a ? next(i) : false
//   a || next(i)   =>   a ? true : next(i)
//   vec4(m2)       =>   vec4(m2[0], m2[1])
//   v.zyx[i]       =>   v[ivec3(2, 1, 0)[i]]
//
// So too for a `continue` in nested switches (switch_continues.h). The minifier makes none of these
// forms again.
void avoid_driver_faults(ir::Module& module, const TargetRow& target);

}  // namespace esslc::passes
