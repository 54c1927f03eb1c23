#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// For a target that writes to one component of a vector or to all, and increments only an integer.
//
//   colour.rgb *= a;   =>   colour = vec4(colour.rgb * a, colour.a);
//   p.xz = q;          =>   p = vec3(q, p.y).xzy;
//   p.zyx[i] = 0.0;    =>   p[ivec3(2, 1, 0)[i]] = 0.0;
//   p++;               =>   p += 1.0;
//
// Each assignment must be a statement whose target has no side effects (nested_effects.h).
void lower_swizzle_writes(ir::Module& module);

// Does the third of those to any index on a swizzle. The index must be in range.
void index_through_swizzle(ir::Module& module, ir::Expr& access);

}  // namespace esslc::passes
