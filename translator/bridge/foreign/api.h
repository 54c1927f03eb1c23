#pragma once

#include <esslc/options.h>

#include "translator/bridge.h"

namespace esslc::foreign {

// Never `automatic`. No line of a shader says which API it is for, so only its version counts.
constexpr Api api_of(Api chosen, Target target, int version) {
  if (chosen != Api::automatic) return chosen;
  const bool is_vulkans = version >= 450 || version == 310 || version == 320;
  return is_vulkans && !row_of(target).is_glsl() ? Api::vulkan : Api::opengl;
}

constexpr Api other_than(Api api) { return api == Api::vulkan ? Api::opengl : Api::vulkan; }

}  // namespace esslc::foreign
