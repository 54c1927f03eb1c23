#pragma once

#include <spirv_cross_parsed_ir.hpp>

#include <esslc/enums.h>

namespace esslc {

// Replaces the names that the target reserves, in the way that reflection reports. Gives each
// function a name of its own, since HLSL cannot tell some overloads apart, and so too each local of
// a function, since SPIRV-Cross would try every number from 1 for each.
void settle_names(spirv_cross::ParsedIR& ir, Target target);

}  // namespace esslc
