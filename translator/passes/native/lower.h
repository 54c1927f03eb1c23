#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/bindings.h"
#include "translator/link/stage_layout.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Runs the passes of this folder, which only HLSL and MSL need. They take away what SPIRV-Cross
// writes wrongly, and what fxc or Metal would refuse or compute otherwise. A build without the
// bridge, such as the WebAssembly one, has none of them.
void lower_for_native(ir::Module& module, const link::Bindings& bindings, const TargetRow& target,
                      link::StageLayout& layout, Diagnostics& diagnostics);

}  // namespace esslc::passes
