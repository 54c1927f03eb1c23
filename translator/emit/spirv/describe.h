#pragma once

#include <span>

#include <esslc/options.h>
#include <esslc/reflection.h>

#include "translator/bridge.h"
#include "translator/emit/spirv/enums.h"
#include "translator/link/bindings.h"

namespace esslc::spirv {

// Adds to a reflection what holds only for SPIR-V, HLSL and MSL: where everything is bound, and
// what the host must supply. `capabilities` are those of both stages. Only SPIR-V can do without
// the bridge.
void describe(const link::PerStage<link::StageToBind>& stages, const link::Bindings& bindings,
              std::span<const Capability> capabilities, const Options& options,
              const Bridge* bridge, Reflection& reflection);

}  // namespace esslc::spirv
