#pragma once

#include <deque>

#include "translator/bridge/glslang/module.h"

namespace esslc::foreign {

// What the stages use, under the names and with the types that it has in SPIR-V.
link::Description describe(const std::deque<SpirvModule>& modules);

}  // namespace esslc::foreign
