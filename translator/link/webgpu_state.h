#pragma once

#include <esslc/options.h>
#include <esslc/reflection.h>

#include "translator/ir/module.h"
#include "translator/link/bindings.h"
#include "translator/link/stage_layout.h"

namespace esslc::link {

// One stage after its passes. Both are null if the other stage is on its own.
struct LoweredStage {
  const ir::Module* module = nullptr;
  const StageLayout* layout = nullptr;
};

// Adds to the reflection's `pipeline` what WebGPU asks of a host: bind group layouts, vertex
// formats, colour targets, and the device's features and limits.
void add_webgpu_state(Reflection& reflection, const PerStage<LoweredStage>& stages,
                      const Bindings& bindings, const Options& options);

}  // namespace esslc::link
