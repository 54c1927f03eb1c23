#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/stage_layout.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Takes samplers out of structs, and passes each sampler of a struct or an array as an argument of
// its own.
//
//   struct Layer { vec4 tint; sampler2D masks[2]; };   struct Layer { vec4 tint; };
//   uniform Layer top;                                 uniform Layer top;
//                                                 =>   uniform sampler2D top_masks[2];
//   vec4 blend(Layer l);                               vec4 blend(Layer l, sampler2D l_masks_0,
//                                                                 sampler2D l_masks_1);
//   blend(top)                                         blend(top, top_masks[0], top_masks[1])
//
// Afterwards a sampler is a variable, or a constant element of a uniform array, perhaps to the
// right of a comma. Its name may be one that the shader has too. Only constants may pick the
// samplers that calls are given (sampler_indices.h).
void separate_samplers(ir::Module& module, link::StageLayout& layout, const TargetRow& target,
                       Diagnostics& diagnostics);

}  // namespace esslc::passes
