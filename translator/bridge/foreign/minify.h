#pragma once

#include <string_view>

#include "translator/bridge/foreign/rewrite.h"

namespace esslc::foreign {

// Drops the functions that `main` does not reach, and shortens the names of the other functions and
// of the variables outside the interface. No name becomes `draw_id_name`.
//
//   float falloff(float distance)   =>   float b(float a)
void minify(Rewrite& rewrite, std::string_view draw_id_name);

// Whether some version or extension of GLSL may have a function of this name.
bool may_be_builtin_function(std::string_view name);

}  // namespace esslc::foreign
