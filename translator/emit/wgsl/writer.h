#pragma once

#include <string>

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/stage_layout.h"

namespace esslc::wgsl {

// Appends the text of a module that has been lowered for WGSL (passes/lower.h). The only errors are
// WGSL's limits on nesting and on parameters, which abandon the work.
void write(ir::Module& module, const link::StageLayout& layout, const Options& options,
           Diagnostics& diagnostics, std::string& out);

}  // namespace esslc::wgsl
