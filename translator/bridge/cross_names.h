#pragma once

#include <spirv_cross_parsed_ir.hpp>

#include <cstdint>
#include <vector>

#include <esslc/enums.h>

#include "translator/bridge/instructions.h"

namespace esslc {

// SPIRV-Cross's parser compares each named struct with all before it, to merge those of one name.
// In this copy of the module, a struct that has no namesake is named only at the end.
std::vector<std::uint32_t> with_unique_struct_names_last(SpirvWords module);

// Replaces the names that the target reserves, in the way that reflection reports. Gives each
// function a name of its own, since HLSL cannot tell some overloads apart, and so too each local of
// a function, since SPIRV-Cross would try every number from 1 for each.
void settle_names(spirv_cross::ParsedIR& ir, Target target);

}  // namespace esslc
