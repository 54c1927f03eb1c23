#pragma once

#include <esslc/options.h>

#include "translator/ir/module.h"

namespace esslc::passes {

// Gives everything its output name (target/output_names.h), and a name of its own to whatever the
// target would scope differently.
//
//   uniform sampler2D texture;   =>   uniform sampler2D esslc_texture;
//   { int x = x + 1; }           =>   { int esslc_1_x = x + 1; }
//
// Runs before any pass that makes names: it takes every `esslc_` name for a user's.
void rename(ir::Module& module, const Options& options);

}  // namespace esslc::passes
