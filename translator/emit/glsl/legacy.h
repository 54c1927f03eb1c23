#pragma once

#include "translator/emit/glsl/capabilities.h"
#include "translator/ir/module.h"

namespace esslc::glsl {

// Refuses each construct of ESSL 3.00 that ESSL 1.00 or GLSL 1.20 has no form for. For WebGL 1 that
// includes the loops and indices that Appendix A of its language leaves out.
void check_fits_legacy(const ir::Module& module, Dialect dialect, Needs& needs);

}  // namespace esslc::glsl
