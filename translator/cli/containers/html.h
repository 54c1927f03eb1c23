#pragma once

#include "translator/cli/containers/containers.h"

namespace esslc::cli {

// The <script> elements whose type marks a shader. Their places are not set.
std::vector<InlineShader> shaders_in_page(std::string_view path, std::string_view html);

}  // namespace esslc::cli
