#pragma once

#include <esslc/result.h>

#include "tests/vulkan/scene.h"

namespace esslc::test {

// The picture that the others must equal. The program is ESSL whose draw parameters are uniforms.
// Its reflection gives only the names: every location and offset is the driver's own.
Picture draw_with_gl(const ProgramResult& translated, const Scene& scene, const Values& values);

}  // namespace esslc::test
