#pragma once

// GLSL that our front end does not take. Our preprocessor runs, this folder bounds and rewrites the
// tokens, and ../glslang checks and compiles them.

#include <span>

#include <esslc/options.h>
#include <esslc/result.h>

#include "translator/base/diagnostics.h"
#include "translator/bridge.h"

namespace esslc::foreign {

// Bridge::compile_foreign, but it may throw Abandoned.
void compile(const Job& job, std::span<const StageJob> stages);

ForeignMacros predefined_macros(Api api, Target target);

}  // namespace esslc::foreign
