#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// For a target that compares depths only at level 0, or at the level that it picks itself. Drops a
// bias of 0, and reports a look-up that would silently be made at another level.
//
//   texture(shadows, p, 0.0)      =>   texture(shadows, p)
//   textureLod(shadows, p, 1.0)   =>   an error
//
// With Convention::unmipmapped_shadows gradients get a warning, and the writer leaves them out.
void restrict_shadow_look_ups(ir::Module& module, const TargetRow& target,
                              Diagnostics& diagnostics);

}  // namespace esslc::passes
