#pragma once

#include <deque>
#include <optional>

#include "translator/bridge/foreign_module.h"

namespace esslc::foreign {

// Lists what the stages use, under the names that they have in SPIR-V. Gives nothing if there is
// too much.
std::optional<Reflection> reflect(const std::deque<SpirvModule>& modules);

}  // namespace esslc::foreign
