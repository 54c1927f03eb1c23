#pragma once

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"

namespace esslc::link {

// Reports what a browser refuses when it links two shaders that compile. They share one name table,
// and have not been lowered.
void check_program(ir::Module& vertex, ir::Module& fragment, const Options& options,
                   Diagnostics& diagnostics);

// Reports each limit that keeps a lone stage out of every program. It does so only for limits that
// the user has set: by default, a lone stage gets the browser's verdict on compiling it.
void check_stage(const ir::Module& module, const Options& options, Diagnostics& diagnostics);

// For two stages whose versions differ.
void report_versions(Diagnostics& diagnostics, int vertex_version, int fragment_version);

}  // namespace esslc::link
