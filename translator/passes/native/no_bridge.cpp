// Stands in for this folder in a build without the bridge, which refuses HLSL and MSL before any
// pass runs.

#include "translator/passes/native/lower.h"

namespace esslc::passes {

void lower_for_native(ir::Module&, const link::Bindings&, const TargetRow&, link::StageLayout&,
                      Diagnostics&) {}

}  // namespace esslc::passes
