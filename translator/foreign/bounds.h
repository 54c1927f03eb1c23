#pragma once

#include "translator/base/diagnostics.h"
#include "translator/foreign/shader.h"

namespace esslc::foreign {

// Reports a shader on which glslang would run out of stack, time or memory.
void check_bounds(const Shader& shader, Diagnostics& diagnostics);

}  // namespace esslc::foreign
