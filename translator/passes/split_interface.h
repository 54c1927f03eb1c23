#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/stage_layout.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Passes each varying that holds a matrix or a struct as one vector after another. The shader works
// on a private global, which is filled before `main` or copied out after it.
//
//   out mat2 frame;   =>   mat2 frame;
//                          out vec2 frame_0, frame_1;
//                          void main() { ...; frame_0 = frame[0]; frame_1 = frame[1]; }
//
// With Gap::composite_interface, every input and output becomes a scalar or a vector with a
// location of its own. So arrays and attributes are split too, varyings that share a location are
// passed as one vector, each colour has four components, a sample mask is a uint, and
// gl_PointSize is only a global.
//
// A part's name may be one that the shader has too. interpolateAt... of a part is an error.
void split_interface(ir::Module& module, link::StageLayout& layout, const TargetRow& target,
                     Diagnostics& diagnostics);

}  // namespace esslc::passes
