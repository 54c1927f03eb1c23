#pragma once

#include <deque>
#include <vector>

#include "translator/bridge/glslang/module.h"

namespace esslc::foreign {

// Gives a set and a binding to each resource that lacks one, and for HLSL and MSL a slot. What the
// stages share by name gets the same in each. A number that the shader gives is kept, or a finding
// says why not. glslang's own mapper is not used: its interface changes with its version, and it
// lets OpenGL's bindings collide in Vulkan.
void assign_bindings(std::deque<SpirvModule>& modules, const GlslangJob& job,
                     std::vector<Finding>& findings);

}  // namespace esslc::foreign
