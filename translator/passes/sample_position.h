#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// For a target that has no gl_SamplePosition, but whose samples lie at standard places.
//
//   p = gl_SamplePosition;   =>   esslc_SamplePosition =
//                                     gl_NumSamples > 1 ? places[gl_SampleID] : vec2(0.5);
//                                 p = esslc_SamplePosition;
//
// The first function only makes the two built-ins active. It runs before binding, as the host
// supplies the number of samples.
void declare_sample_inputs(ir::Module& module);
void compute_sample_position(ir::Module& module, bool flip_y);

}  // namespace esslc::passes
