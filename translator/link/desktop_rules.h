#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/interface.h"

// What linking does for desktop GLSL alone.
namespace esslc::link {

// An array that is as long as its indices need grows to its length in the other stage.
void share_array_lengths(ir::Module& vertex, ir::Module& fragment);

// The output that has the input's location. Null unless both have one.
const ir::Variable* find_by_location(const Interface& vertex, const ir::Variable& input);

// Blocks of varyings must have the same members, and uniforms the same default.
void match_desktop_interfaces(const Interface& vertex, const Interface& fragment,
                              Diagnostics& diagnostics);

}  // namespace esslc::link
