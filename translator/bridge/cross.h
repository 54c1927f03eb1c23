#pragma once

#include "translator/bridge.h"
#include "translator/bridge/instructions.h"

namespace esslc {

// HLSL or MSL from SPIR-V in which each binding is a slot. A name that the target reserves gains
// the prefix `esslc_`. The module must have passed `measure_effort`, and the stack must suit it.
CrossCompiled cross_compile(SpirvWords spirv, Target target);

// Cross-compiles a module from our own writer. It measures the module, and finds a stack to suit.
CrossCompiled cross_compile_own(SpirvWords spirv, Target target);

}  // namespace esslc
