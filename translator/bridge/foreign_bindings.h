#pragma once

#include <deque>

#include "translator/bridge/foreign_module.h"

namespace esslc::foreign {

// Gives a location or a binding to each resource that lacks one, and for HLSL and MSL a slot.
// What the stages share by name gets the same in each. glslang's own mapper is not used: its
// interface changes with its version, and it lets OpenGL's bindings collide in Vulkan.
void assign_bindings(std::deque<SpirvModule>& modules, const GlslangJob& job);

}  // namespace esslc::foreign
