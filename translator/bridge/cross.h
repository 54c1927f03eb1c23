#pragma once

#include "translator/bridge.h"
#include "translator/bridge/instructions.h"

namespace esslc {

// HLSL or MSL from SPIR-V in which each binding is a slot. A name that the target reserves gains
// the prefix `esslc_`. The module must have passed `measure_effort`, and the stack must suit it.
CrossCompiled cross_compile(SpirvWords spirv, Target target);

// The same for a module from our own writer, of any size and on any stack.
CrossCompiled cross_compile_own(SpirvWords spirv, Target target);

}  // namespace esslc
