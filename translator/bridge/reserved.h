#pragma once

#include <string_view>

#include <esslc/enums.h>

namespace esslc {

// Whether the name is a word of HLSL or MSL, or one that SPIRV-Cross writes for its own ends.
bool is_reserved_in(Target target, std::string_view name);

}  // namespace esslc
