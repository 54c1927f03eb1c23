#pragma once

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/bridge/foreign/rewrite.h"
#include "translator/bridge/glslang/job.h"

namespace esslc::foreign {

// Makes depth, Y, gl_InstanceID and gl_ViewID_OVR mean in the target what they mean in the shader's
// own API.
//
//   colour = dFdy(gl_FragCoord);   =>   colour = (-dFdy(esslc_frag_coord()));   with `flip_y`
void correct_coordinates(Rewrite& rewrite, Api api, const Options& options,
                         Diagnostics& diagnostics);

// Vulkan needs a size for each point. A shader that redeclares gl_PerVertex may have left it out.
//
//   void main() { ... }   =>   void main() { gl_PointSize = 1.0; ... }
void default_point_size(Rewrite& rewrite);

}  // namespace esslc::foreign
