#pragma once

#include <string>
#include <vector>

#include "translator/project/containers/embedding.h"
#include "translator/project/scripts/values.h"

// What a script's code tells of the host of its shaders.
namespace esslc::project {

// `group` is the opener of the object, the call or the JSX tag that is given a shader.
Material material_at(Script& script, Evaluator& evaluator, TokenId group);

std::vector<std::string> imports_of(const Script& script);

bool calls_shader_source(Script& script);
// Whether it exports anything, or has text or calls with which it could complete a shader.
bool may_complete_shaders(Script& script);

}  // namespace esslc::project
