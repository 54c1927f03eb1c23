#pragma once

#include "translator/project/containers/containers.h"

namespace esslc::project {

// The template strings, each labelled by what it is assigned to. Their places are not set.
std::vector<InlineShader> shaders_in_module(std::string_view javascript);

}  // namespace esslc::project
