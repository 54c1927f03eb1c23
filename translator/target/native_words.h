#pragma once

#include <string>

#include <esslc/enums.h>

namespace esslc {

// Puts `esslc_` before a word of HLSL or MSL, or one that SPIRV-Cross writes for its own ends.
void rename_if_reserved(std::string& name, Target target);

// The same for a function, which in HLSL must not overload an intrinsic either.
void rename_function_if_reserved(std::string& name, Target target);

}  // namespace esslc
