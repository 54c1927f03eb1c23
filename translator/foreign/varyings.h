#pragma once

#include "translator/base/diagnostics.h"
#include "translator/foreign/shader.h"

namespace esslc::foreign {

// Reports each input that a fragment shader uses, that goes by its name and not by a location, and
// that the vertex shader does not have. glslang compares only what both stages declare.
void check_varyings(const Shader& vertex, const Shader& fragment, Diagnostics& diagnostics);

}  // namespace esslc::foreign
