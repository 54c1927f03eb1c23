#pragma once

#include <esslc/options.h>
#include <esslc/reflection.h>

#include "translator/ir/module.h"

namespace esslc::link {

// Describes a program that links, or with one of the two null, a stage. Runs before lowering.
Reflection reflect(const ir::Module* vertex, const ir::Module* fragment, const Options& options);

}  // namespace esslc::link
