#pragma once

#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Clamps each variable index, unless it is known to be in range, as a counted loop's index may be.
//
//   bones[joint]   =>   bones[clamp(joint, 0, 63)]
//
// A legacy dialect clamps only floats: bones[int(clamp(float(joint), 0.0, 63.0))].
void clamp_indices(ir::Module& module, const TargetRow& target);

}  // namespace esslc::passes
