#pragma once

#include <cstdint>
#include <string_view>

namespace esslc {

// A built-in function, under its ESSL 3.00 name: texture2DProjLodEXT is `texture_proj_lod`, and
// shadow2DEXT is `texture`. The operands' types tell the overload. The order is the
// specification's, and code compares against it to pick out a group.
enum class Builtin : std::uint8_t {
  radians,
  degrees,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  pow,
  exp,
  log,
  exp2,
  log2,
  sqrt,
  inversesqrt,
  abs,
  sign,
  floor,
  trunc,
  round,
  round_even,
  ceil,
  fract,
  mod,
  modf,
  min,
  max,
  clamp,
  mix,
  step,
  smoothstep,
  isnan,
  isinf,
  float_bits_to_int,
  float_bits_to_uint,
  int_bits_to_float,
  uint_bits_to_float,
  pack_snorm_2x16,
  unpack_snorm_2x16,
  pack_unorm_2x16,
  unpack_unorm_2x16,
  pack_half_2x16,
  unpack_half_2x16,
  length,
  distance,
  dot,
  cross,
  normalize,
  faceforward,
  reflect,
  refract,
  matrix_comp_mult,
  outer_product,
  transpose,
  determinant,
  inverse,
  less_than,
  less_than_equal,
  greater_than,
  greater_than_equal,
  equal,
  not_equal,
  any,
  all,
  logical_not,
  dfdx,
  dfdy,
  fwidth,
  interpolate_at_centroid,
  interpolate_at_sample,
  interpolate_at_offset,
  texture_size,
  texture,
  texture_proj,
  texture_lod,
  texture_offset,
  texel_fetch,
  texel_fetch_offset,
  texture_proj_offset,
  texture_lod_offset,
  texture_proj_lod,
  texture_proj_lod_offset,
  texture_grad,
  texture_grad_offset,
  texture_proj_grad,
  texture_proj_grad_offset,
};

constexpr bool is_texture_function(Builtin builtin) { return builtin >= Builtin::texture_size; }

std::string_view name_of(Builtin builtin);

// A built-in variable. The gl_Max... constants are not here: they fold to their values.
enum class BuiltinVariable : std::uint8_t {
  none,
  position,
  point_size,
  vertex_id,
  instance_id,
  draw_id,
  base_vertex,
  base_instance,
  view_id,
  clip_distance,
  cull_distance,
  frag_coord,
  front_facing,
  point_coord,
  frag_color,
  frag_data,
  frag_depth,  // gl_FragDepthEXT too
  secondary_frag_color,
  secondary_frag_data,
  sample_id,
  sample_position,
  sample_mask_in,
  sample_mask,
  num_samples,
  depth_range,  // a uniform of the struct type gl_DepthRangeParameters
  // Any of the compatibility profile's, which go by their names: see Module::fixed_function.
  fixed_function,
};

// The name of the fixed-function variable that stands for a call of this function.
inline constexpr std::string_view fixed_transform_name = "ftransform()";

}  // namespace esslc
