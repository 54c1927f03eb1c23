#pragma once

#include <string_view>

#include <esslc/options.h>
#include <esslc/result.h>

#include "translator/base/diagnostics.h"
#include "translator/base/sources.h"

namespace esslc::spirv {

// Applies two options to a result whose output is SPIR-V, from our writer or from glslang.
//
// Options::minify leaves out the names. Options::line_directives adds the name and the text of each
// file that has code. For that, each OpLine comes with a Location in place of its line:
//
//   OpLine 0 LOCATION 0   =>   %9 = OpString "lib/fog.glsl"
//                              OpSource ESSL 300 %9 "vec3 fog(...)..."
//                              OpLine %9 12 0
void finish_debug_info(Result& result, std::string_view shader_name, const Options& options,
                       const Sources& sources, Diagnostics& diagnostics);

}  // namespace esslc::spirv
