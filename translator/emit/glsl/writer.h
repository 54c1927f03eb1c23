#pragma once

#include <string>

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"

namespace esslc::glsl {

// Appends the text of a lowered module to `out`, or reports each construct that the target cannot
// hold and appends nothing. The module's arena serves as scratch memory.
void write(ir::Module& module, const Options& options, const Sources& sources,
           Diagnostics& diagnostics, std::string& out);

}  // namespace esslc::glsl
