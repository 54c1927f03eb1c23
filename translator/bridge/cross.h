#pragma once

#include <cstdint>
#include <span>

#include "translator/bridge.h"

namespace esslc {

// HLSL or MSL from SPIR-V in which each binding is a slot. A name that the target reserves gains
// the prefix `esslc_`.
CrossCompiled cross_compile(std::span<const std::uint32_t> spirv, Target target);

}  // namespace esslc
