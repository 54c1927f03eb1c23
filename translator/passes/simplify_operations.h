#pragma once

#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Gives each node to the rewrites of undefined_constants.h, glsl_functions.h, operators.h and
// constructors.h that the target needs. They share one walk, which costs more than they do, so none
// may make a node that another would change.
void simplify_operations(ir::Module& module, const TargetRow& target);

}  // namespace esslc::passes
