#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "translator/bridge.h"

namespace esslc {

struct CrossOptions {
  Target target = Target::hlsl;
  // Numbers buffers, textures and samplers from 0, each kind in the order of sets and bindings.
  // Otherwise a resource's binding is its slot.
  bool renumbers_slots = false;
  std::optional<std::uint32_t> push_constant_slot;  // else the first buffer after the others
  bool converts_depth = false;                      // from OpenGL's range of -w to w
  bool negates_y = false;
};

// HLSL or MSL from SPIR-V. A name that the target reserves gains the prefix `esslc_`.
CrossCompiled cross_compile(std::span<const std::uint32_t> spirv, const CrossOptions& options);

}  // namespace esslc
