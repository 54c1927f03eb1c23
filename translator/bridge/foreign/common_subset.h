#pragma once

#include "translator/bridge/foreign/declarations.h"

namespace esslc::foreign {

// OpenGL's GLSL becomes SPIR-V by glslang's relaxed Vulkan rules, which let some of its errors
// pass, so it is first parsed by its own. These say that the first parse can be spared: whatever
// it would refuse or warn of, the second does too. In doubt they give false.
bool is_in_common_subset(const Declarations& stage);
// The same for linking two stages that are in the subset.
bool link_alike(const Declarations& first, const Declarations& second);

}  // namespace esslc::foreign
