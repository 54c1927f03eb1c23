#pragma once

#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Takes void and arrays away from `,` and `?:`, where WebGL 1 allows them and WebGL 2 does not.
//
//   x = (reset(), y);     =>   x = (esslc_Call1(), y);   // calls reset() and returns true
//   (n++, list)[0]        =>   (n++, list[0])
//   sum((n++, list))      =>   esslc_Call2(n++, list)    // returns sum(list)
//
// It does the same for samplers if a variable may pick one or a struct holds one, so that later
// passes see which sampler an argument names. A `,` or void `?:` that is a whole statement stays,
// as the writer splits it into statements.
void lower_commas(ir::Module& module, const TargetRow& target);

}  // namespace esslc::passes
