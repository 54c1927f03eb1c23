#pragma once

#include <array>

#include "translator/ir/module.h"

namespace esslc::ir {

// The arguments of a texture function, in the order in which they are evaluated. Those that it
// lacks are `none`.
struct LookUp {
  ExprId sampler = ExprId::none;
  ExprId coordinates = ExprId::none;  // for textureSize, the level
  ExprId lod = ExprId::none;
  std::array<ExprId, 2> gradients{};
  ExprId offset = ExprId::none;
  ExprId bias = ExprId::none;
  // How many coordinates are divided by the last one; 0 if the look-up is not projective.
  unsigned projected_rows = 0;
};

LookUp look_up_of(const Module& module, const Expr& call);

// Whether a built-in function wraps coordinates and picks a level, as texelFetch does not.
constexpr bool is_sampling(Builtin builtin) {
  return is_texture_function(builtin) && builtin != Builtin::texture_size &&
         builtin != Builtin::texel_fetch && builtin != Builtin::texel_fetch_offset;
}

}  // namespace esslc::ir
