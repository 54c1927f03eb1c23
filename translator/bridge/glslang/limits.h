#pragma once

#include <glslang/Include/ResourceLimits.h>

#include <deque>
#include <optional>
#include <vector>

#include <esslc/limits.h>

#include "translator/bridge/glslang/module.h"

namespace esslc::foreign {

// What glslang takes its gl_Max... constants from, and checks indices and offsets against.
TBuiltInResource glslang_limits(const std::optional<Limits>& limits);

// Finds each limit that the stages go past: attributes, varyings, colours, uniforms, samplers and
// blocks. glslang counts none of these.
void count_resources(const std::deque<SpirvModule>& modules, const Limits& limits,
                     std::vector<Finding>& findings);

}  // namespace esslc::foreign
