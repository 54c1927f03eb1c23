#pragma once

#include <array>

#include "translator/ir/module.h"

namespace esslc::ir {

// The arguments of a texture function, in the order in which they are evaluated. Those that it
// lacks are `none`.
struct LookUp {
  ExprId sampler = ExprId::none;
  ExprId coordinates = ExprId::none;  // for textureSize, the level
  ExprId lod = ExprId::none;          // or the sample, in a multisample texture
  std::array<ExprId, 2> gradients{};
  ExprId offset = ExprId::none;
  ExprId bias = ExprId::none;
};

LookUp look_up_of(const Expr& call);

// Whether a built-in function wraps coordinates and picks a level, as texelFetch does not.
constexpr bool is_sampling(Builtin builtin) {
  return is_texture_function(builtin) && builtin != Builtin::texture_size &&
         builtin != Builtin::texel_fetch && builtin != Builtin::texel_fetch_offset;
}

// The function that takes coordinates which are divided already. Any other function is its own.
constexpr Builtin without_projection(Builtin builtin) {
  switch (builtin) {
    case Builtin::texture_proj: return Builtin::texture;
    case Builtin::texture_proj_offset: return Builtin::texture_offset;
    case Builtin::texture_proj_lod: return Builtin::texture_lod;
    case Builtin::texture_proj_lod_offset: return Builtin::texture_lod_offset;
    case Builtin::texture_proj_grad: return Builtin::texture_grad;
    case Builtin::texture_proj_grad_offset: return Builtin::texture_grad_offset;
    default: return builtin;
  }
}

// The rest is for a target that takes a look-up's layer and depth as arguments of their own, and
// that sees a cube of integers as six layers.

constexpr SamplerShape view_shape_of(SamplerTraits traits) {
  const bool is_integer_cube = traits.shape == SamplerShape::cube && traits.texel != Base::floating;
  return is_integer_cube ? SamplerShape::layered : traits.shape;
}

// How many of the coordinates are a layer or a depth.
constexpr unsigned extra_coordinates(SamplerTraits traits) {
  return (view_shape_of(traits) == SamplerShape::layered ? 1 : 0) + (traits.is_shadow ? 1 : 0);
}

// Whether the coordinates are a constructor with the place, and then each of the `extra` ones.
bool is_spelled_in_parts(const Module& module, const Expr& coordinates, unsigned extra);

}  // namespace esslc::ir
