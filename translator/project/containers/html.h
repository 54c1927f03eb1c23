#pragma once

#include "translator/project/containers/containers.h"

namespace esslc::project {

// The <script> elements whose type marks a shader. Their places are not set.
std::vector<InlineShader> shaders_in_page(std::string_view html);

}  // namespace esslc::project
