#pragma once

#include "translator/cli/containers/containers.h"

namespace esslc::cli {

// The template strings, each labelled by what it is assigned to. Their places are not set.
std::vector<InlineShader> shaders_in_module(std::string_view javascript);

}  // namespace esslc::cli
