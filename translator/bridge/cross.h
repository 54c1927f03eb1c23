#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "translator/bridge.h"

namespace esslc {

// HLSL or MSL from SPIR-V in which each binding is a slot. A name that the target reserves gains
// the prefix `esslc_`.
CrossCompiled cross_compile(std::span<const std::uint32_t> spirv, Target target);

// SPIRV-Cross stores a struct's bools as shorts, for the sake of threadgroup memory, and does not
// always convert them: `Light{bool2(...)}` then fails to compile. This makes them bools again, in
// MSL that has no shorts of its own.
void restore_bools(std::string& msl);

}  // namespace esslc
