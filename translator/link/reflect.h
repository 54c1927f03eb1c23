#pragma once

#include <esslc/options.h>
#include <esslc/reflection.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/bindings.h"

namespace esslc::link {

// Describes a program that links, or with one of the two null, a stage. Like the bindings, it is
// made before the passes run. `bindings` is null for GLSL, where the driver assigns them.
// The only error is that there is too much to list.
Reflection reflect(const ir::Module* vertex, const ir::Module* fragment, const Bindings* bindings,
                   const Options& options, Diagnostics& diagnostics);

}  // namespace esslc::link
