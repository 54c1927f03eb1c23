#pragma once

#include <string_view>

#include <esslc/reflection_enums.h>

namespace esslc::link {

// Takes a type's keyword apart, in any version of GLSL: "mat2x3", "usampler2DArray", "f16vec2".
DataType data_type_of(std::string_view keyword);

}  // namespace esslc::link
