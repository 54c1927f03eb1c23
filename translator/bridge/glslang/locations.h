#pragma once

#include <deque>
#include <vector>

#include "translator/bridge/glslang/module.h"

namespace esslc::foreign {

// Gives a location to each input and output that lacks one. What neighbouring stages share by name
// gets the same in both. Varyings go in the order of their names, so stages that are translated
// apart match too if they declare the same ones; a finding warns of that.
void assign_locations(std::deque<SpirvModule>& modules, std::vector<Finding>& findings);

}  // namespace esslc::foreign
