#pragma once

#include <optional>
#include <string_view>

#include "translator/bridge/glslang/job.h"

namespace esslc::foreign {

// Parses and links the stages, and makes what the job asks for. The text must have passed
// the checks of bounds.h and sizes.h.
GlslangResult run_glslang(const GlslangJob& job);

// The value of a macro that glslang defines after `#version <version_line>`.
std::optional<int> glslang_macro(std::string_view name, std::string_view version_line,
                                 std::optional<Stage> stage, Api api);

}  // namespace esslc::foreign
