#include "builtins/language/functions.h"

#include <array>

namespace esslc {
namespace {

using enum Builtin;

constexpr Availability derivatives = fragment_100.with(Extension::standard_derivatives);
constexpr Availability interpolation = fragment_300.with(Extension::multisample_interpolation);
constexpr Availability explicit_lod = only_100.with(Extension::shader_texture_lod);
constexpr Availability volumes = only_100.with(Extension::texture_3d);
constexpr Availability shadows = only_100.with(Extension::shadow_samplers);
constexpr Availability external_300 = only_300.with(Extension::image_external_essl3);

// The rows of one name stand together.
constexpr FunctionRow rows[] = {
    // Angles and exponents
    {"genType radians(genType)", radians},
    {"genType degrees(genType)", degrees},
    {"genType sin(genType)", sin},
    {"genType cos(genType)", cos},
    {"genType tan(genType)", tan},
    {"genType asin(genType)", asin},
    {"genType acos(genType)", acos},
    {"genType atan(genType)", atan},
    {"genType atan(genType, genType)", atan},
    {"genType sinh(genType)", sinh, only_300},
    {"genType cosh(genType)", cosh, only_300},
    {"genType tanh(genType)", tanh, only_300},
    {"genType asinh(genType)", asinh, only_300},
    {"genType acosh(genType)", acosh, only_300},
    {"genType atanh(genType)", atanh, only_300},
    {"genType pow(genType, genType)", pow},
    {"genType exp(genType)", exp},
    {"genType log(genType)", log},
    {"genType exp2(genType)", exp2},
    {"genType log2(genType)", log2},
    {"genType sqrt(genType)", sqrt},
    {"genType inversesqrt(genType)", inversesqrt},

    // Common
    {"genType abs(genType)", abs},
    {"genIType abs(genIType)", abs, only_300},
    {"genType sign(genType)", sign},
    {"genIType sign(genIType)", sign, only_300},
    {"genType floor(genType)", floor},
    {"genType ceil(genType)", ceil},
    {"genType fract(genType)", fract},
    {"genType trunc(genType)", trunc, only_300},
    {"genType round(genType)", round, only_300},
    {"genType roundEven(genType)", round_even, only_300},
    {"genType mod(genType, float)", mod},
    {"genType mod(genType, genType)", mod},
    {"genType modf(genType, genType)", modf, only_300},
    {"genType min(genType, float)", min},
    {"genType min(genType, genType)", min},
    {"genIType min(genIType, int)", min, only_300},
    {"genIType min(genIType, genIType)", min, only_300},
    {"genUType min(genUType, uint)", min, only_300},
    {"genUType min(genUType, genUType)", min, only_300},
    {"genType max(genType, float)", max},
    {"genType max(genType, genType)", max},
    {"genIType max(genIType, int)", max, only_300},
    {"genIType max(genIType, genIType)", max, only_300},
    {"genUType max(genUType, uint)", max, only_300},
    {"genUType max(genUType, genUType)", max, only_300},
    {"genType clamp(genType, float, float)", clamp},
    {"genType clamp(genType, genType, genType)", clamp},
    {"genIType clamp(genIType, int, int)", clamp, only_300},
    {"genIType clamp(genIType, genIType, genIType)", clamp, only_300},
    {"genUType clamp(genUType, uint, uint)", clamp, only_300},
    {"genUType clamp(genUType, genUType, genUType)", clamp, only_300},
    {"genType mix(genType, genType, float)", mix},
    {"genType mix(genType, genType, genType)", mix},
    {"genType mix(genType, genType, genBType)", mix, only_300},
    {"genType step(float, genType)", step},
    {"genType step(genType, genType)", step},
    {"genType smoothstep(float, float, genType)", smoothstep},
    {"genType smoothstep(genType, genType, genType)", smoothstep},
    {"genBType isnan(genType)", isnan, only_300},
    {"genBType isinf(genType)", isinf, only_300},
    {"genIType floatBitsToInt(genType)", float_bits_to_int, only_300},
    {"genUType floatBitsToUint(genType)", float_bits_to_uint, only_300},
    {"genType intBitsToFloat(genIType)", int_bits_to_float, only_300},
    {"genType uintBitsToFloat(genUType)", uint_bits_to_float, only_300},
    {"uint packSnorm2x16(vec2)", pack_snorm_2x16, only_300},
    {"vec2 unpackSnorm2x16(uint)", unpack_snorm_2x16, only_300},
    {"uint packUnorm2x16(vec2)", pack_unorm_2x16, only_300},
    {"vec2 unpackUnorm2x16(uint)", unpack_unorm_2x16, only_300},
    {"uint packHalf2x16(vec2)", pack_half_2x16, only_300},
    {"vec2 unpackHalf2x16(uint)", unpack_half_2x16, only_300},

    // Geometry
    {"float length(genType)", length},
    {"float distance(genType, genType)", distance},
    {"float dot(genType, genType)", dot},
    {"vec3 cross(vec3, vec3)", cross},
    {"genType normalize(genType)", normalize},
    {"genType faceforward(genType, genType, genType)", faceforward},
    {"genType reflect(genType, genType)", reflect},
    {"genType refract(genType, genType, float)", refract},

    // Matrices
    {"mat matrixCompMult(mat, mat)", matrix_comp_mult},
    {"mat2 outerProduct(vec2, vec2)", outer_product, only_300},
    {"mat2x3 outerProduct(vec3, vec2)", outer_product, only_300},
    {"mat2x4 outerProduct(vec4, vec2)", outer_product, only_300},
    {"mat3x2 outerProduct(vec2, vec3)", outer_product, only_300},
    {"mat3 outerProduct(vec3, vec3)", outer_product, only_300},
    {"mat3x4 outerProduct(vec4, vec3)", outer_product, only_300},
    {"mat4x2 outerProduct(vec2, vec4)", outer_product, only_300},
    {"mat4x3 outerProduct(vec3, vec4)", outer_product, only_300},
    {"mat4 outerProduct(vec4, vec4)", outer_product, only_300},
    {"mat2 transpose(mat2)", transpose, only_300},
    {"mat3x2 transpose(mat2x3)", transpose, only_300},
    {"mat4x2 transpose(mat2x4)", transpose, only_300},
    {"mat2x3 transpose(mat3x2)", transpose, only_300},
    {"mat3 transpose(mat3)", transpose, only_300},
    {"mat4x3 transpose(mat3x4)", transpose, only_300},
    {"mat2x4 transpose(mat4x2)", transpose, only_300},
    {"mat3x4 transpose(mat4x3)", transpose, only_300},
    {"mat4 transpose(mat4)", transpose, only_300},
    {"float determinant(mat2)", determinant, only_300},
    {"float determinant(mat3)", determinant, only_300},
    {"float determinant(mat4)", determinant, only_300},
    {"mat2 inverse(mat2)", inverse, only_300},
    {"mat3 inverse(mat3)", inverse, only_300},
    {"mat4 inverse(mat4)", inverse, only_300},

    // Comparisons
    {"bvec lessThan(vec, vec)", less_than},
    {"bvec lessThan(ivec, ivec)", less_than},
    {"bvec lessThan(uvec, uvec)", less_than, only_300},
    {"bvec lessThanEqual(vec, vec)", less_than_equal},
    {"bvec lessThanEqual(ivec, ivec)", less_than_equal},
    {"bvec lessThanEqual(uvec, uvec)", less_than_equal, only_300},
    {"bvec greaterThan(vec, vec)", greater_than},
    {"bvec greaterThan(ivec, ivec)", greater_than},
    {"bvec greaterThan(uvec, uvec)", greater_than, only_300},
    {"bvec greaterThanEqual(vec, vec)", greater_than_equal},
    {"bvec greaterThanEqual(ivec, ivec)", greater_than_equal},
    {"bvec greaterThanEqual(uvec, uvec)", greater_than_equal, only_300},
    {"bvec equal(vec, vec)", equal},
    {"bvec equal(ivec, ivec)", equal},
    {"bvec equal(uvec, uvec)", equal, only_300},
    {"bvec equal(bvec, bvec)", equal},
    {"bvec notEqual(vec, vec)", not_equal},
    {"bvec notEqual(ivec, ivec)", not_equal},
    {"bvec notEqual(uvec, uvec)", not_equal, only_300},
    {"bvec notEqual(bvec, bvec)", not_equal},
    {"bool any(bvec)", any},
    {"bool all(bvec)", all},
    {"bvec not(bvec)", logical_not},

    // Fragment processing
    {"genType dFdx(genType)", dfdx, fragment_300},
    {"genType dFdx(genType)", dfdx, derivatives},
    {"genType dFdy(genType)", dfdy, fragment_300},
    {"genType dFdy(genType)", dfdy, derivatives},
    {"genType fwidth(genType)", fwidth, fragment_300},
    {"genType fwidth(genType)", fwidth, derivatives},
    {"genType interpolateAtCentroid(genType)", interpolate_at_centroid, interpolation},
    {"genType interpolateAtSample(genType, int)", interpolate_at_sample, interpolation},
    {"genType interpolateAtOffset(genType, vec2)", interpolate_at_offset, interpolation},

    // Textures
    {"ivec2 textureSize(gsampler2D, int)", texture_size, only_300},
    {"ivec3 textureSize(gsampler3D, int)", texture_size, only_300},
    {"ivec2 textureSize(gsamplerCube, int)", texture_size, only_300},
    {"ivec3 textureSize(gsampler2DArray, int)", texture_size, only_300},
    {"ivec2 textureSize(sampler2DShadow, int)", texture_size, only_300},
    {"ivec2 textureSize(samplerCubeShadow, int)", texture_size, only_300},
    {"ivec3 textureSize(sampler2DArrayShadow, int)", texture_size, only_300},
    {"ivec2 textureSize(samplerExternalOES, int)", texture_size, external_300},
    {"gvec4 texture(gsampler2D, vec2)", texture, only_300},
    {"gvec4 texture(gsampler3D, vec3)", texture, only_300},
    {"gvec4 texture(gsampler2DArray, vec3)", texture, only_300},
    {"float texture(sampler2DShadow, vec3)", texture, only_300},
    {"gvec4 texture(gsamplerCube, vec3)", texture, only_300},
    {"float texture(samplerCubeShadow, vec4)", texture, only_300},
    {"float texture(sampler2DArrayShadow, vec4)", texture, only_300},
    {"vec4 texture(samplerExternalOES, vec2)", texture, external_300},
    {"gvec4 texture(gsampler2D, vec2, float)", texture, fragment_300},
    {"gvec4 texture(gsampler3D, vec3, float)", texture, fragment_300},
    {"gvec4 texture(gsampler2DArray, vec3, float)", texture, fragment_300},
    {"float texture(sampler2DShadow, vec3, float)", texture, fragment_300},
    {"gvec4 texture(gsamplerCube, vec3, float)", texture, fragment_300},
    {"float texture(samplerCubeShadow, vec4, float)", texture, fragment_300},
    {"vec4 texture(samplerExternalOES, vec2, float)", texture, external_300.in_fragment()},
    {"gvec4 textureProj(gsampler2D, vec3)", texture_proj, only_300},
    {"gvec4 textureProj(gsampler2D, vec4)", texture_proj, only_300},
    {"gvec4 textureProj(gsampler3D, vec4)", texture_proj, only_300},
    {"float textureProj(sampler2DShadow, vec4)", texture_proj, only_300},
    {"vec4 textureProj(samplerExternalOES, vec3)", texture_proj, external_300},
    {"vec4 textureProj(samplerExternalOES, vec4)", texture_proj, external_300},
    {"gvec4 textureProj(gsampler2D, vec3, float)", texture_proj, fragment_300},
    {"gvec4 textureProj(gsampler2D, vec4, float)", texture_proj, fragment_300},
    {"gvec4 textureProj(gsampler3D, vec4, float)", texture_proj, fragment_300},
    {"float textureProj(sampler2DShadow, vec4, float)", texture_proj, fragment_300},
    {"vec4 textureProj(samplerExternalOES, vec3, float)", texture_proj, external_300.in_fragment()},
    {"vec4 textureProj(samplerExternalOES, vec4, float)", texture_proj, external_300.in_fragment()},
    {"gvec4 textureLod(gsampler2D, vec2, float)", texture_lod, only_300},
    {"gvec4 textureLod(gsampler3D, vec3, float)", texture_lod, only_300},
    {"gvec4 textureLod(gsampler2DArray, vec3, float)", texture_lod, only_300},
    {"float textureLod(sampler2DShadow, vec3, float)", texture_lod, only_300},
    {"gvec4 textureLod(gsamplerCube, vec3, float)", texture_lod, only_300},
    {"gvec4 textureOffset(gsampler2D, vec2, ivec2)", texture_offset, only_300},
    {"gvec4 textureOffset(gsampler3D, vec3, ivec3)", texture_offset, only_300},
    {"gvec4 textureOffset(gsampler2DArray, vec3, ivec2)", texture_offset, only_300},
    {"float textureOffset(sampler2DShadow, vec3, ivec2)", texture_offset, only_300},
    {"gvec4 textureOffset(gsampler2D, vec2, ivec2, float)", texture_offset, fragment_300},
    {"gvec4 textureOffset(gsampler3D, vec3, ivec3, float)", texture_offset, fragment_300},
    {"gvec4 textureOffset(gsampler2DArray, vec3, ivec2, float)", texture_offset, fragment_300},
    {"float textureOffset(sampler2DShadow, vec3, ivec2, float)", texture_offset, fragment_300},
    {"gvec4 texelFetch(gsampler2D, ivec2, int)", texel_fetch, only_300},
    {"gvec4 texelFetch(gsampler3D, ivec3, int)", texel_fetch, only_300},
    {"gvec4 texelFetch(gsampler2DArray, ivec3, int)", texel_fetch, only_300},
    {"vec4 texelFetch(samplerExternalOES, ivec2, int)", texel_fetch, external_300},
    {"gvec4 texelFetchOffset(gsampler2D, ivec2, int, ivec2)", texel_fetch_offset, only_300},
    {"gvec4 texelFetchOffset(gsampler3D, ivec3, int, ivec3)", texel_fetch_offset, only_300},
    {"gvec4 texelFetchOffset(gsampler2DArray, ivec3, int, ivec2)", texel_fetch_offset, only_300},
    {"gvec4 textureProjOffset(gsampler2D, vec3, ivec2)", texture_proj_offset, only_300},
    {"gvec4 textureProjOffset(gsampler2D, vec4, ivec2)", texture_proj_offset, only_300},
    {"gvec4 textureProjOffset(gsampler3D, vec4, ivec3)", texture_proj_offset, only_300},
    {"float textureProjOffset(sampler2DShadow, vec4, ivec2)", texture_proj_offset, only_300},
    {"gvec4 textureProjOffset(gsampler2D, vec3, ivec2, float)", texture_proj_offset, fragment_300},
    {"gvec4 textureProjOffset(gsampler2D, vec4, ivec2, float)", texture_proj_offset, fragment_300},
    {"gvec4 textureProjOffset(gsampler3D, vec4, ivec3, float)", texture_proj_offset, fragment_300},
    {"float textureProjOffset(sampler2DShadow, vec4, ivec2, float)", texture_proj_offset,
     fragment_300},
    {"gvec4 textureLodOffset(gsampler2D, vec2, float, ivec2)", texture_lod_offset, only_300},
    {"gvec4 textureLodOffset(gsampler3D, vec3, float, ivec3)", texture_lod_offset, only_300},
    {"gvec4 textureLodOffset(gsampler2DArray, vec3, float, ivec2)", texture_lod_offset, only_300},
    {"float textureLodOffset(sampler2DShadow, vec3, float, ivec2)", texture_lod_offset, only_300},
    {"gvec4 textureProjLod(gsampler2D, vec3, float)", texture_proj_lod, only_300},
    {"gvec4 textureProjLod(gsampler2D, vec4, float)", texture_proj_lod, only_300},
    {"gvec4 textureProjLod(gsampler3D, vec4, float)", texture_proj_lod, only_300},
    {"float textureProjLod(sampler2DShadow, vec4, float)", texture_proj_lod, only_300},
    {"gvec4 textureProjLodOffset(gsampler2D, vec3, float, ivec2)", texture_proj_lod_offset,
     only_300},
    {"gvec4 textureProjLodOffset(gsampler2D, vec4, float, ivec2)", texture_proj_lod_offset,
     only_300},
    {"gvec4 textureProjLodOffset(gsampler3D, vec4, float, ivec3)", texture_proj_lod_offset,
     only_300},
    {"float textureProjLodOffset(sampler2DShadow, vec4, float, ivec2)", texture_proj_lod_offset,
     only_300},
    {"gvec4 textureGrad(gsampler2D, vec2, vec2, vec2)", texture_grad, only_300},
    {"gvec4 textureGrad(gsampler3D, vec3, vec3, vec3)", texture_grad, only_300},
    {"gvec4 textureGrad(gsampler2DArray, vec3, vec2, vec2)", texture_grad, only_300},
    {"float textureGrad(sampler2DShadow, vec3, vec2, vec2)", texture_grad, only_300},
    {"gvec4 textureGrad(gsamplerCube, vec3, vec3, vec3)", texture_grad, only_300},
    {"float textureGrad(samplerCubeShadow, vec4, vec3, vec3)", texture_grad, only_300},
    {"float textureGrad(sampler2DArrayShadow, vec4, vec2, vec2)", texture_grad, only_300},
    {"gvec4 textureGradOffset(gsampler2D, vec2, vec2, vec2, ivec2)", texture_grad_offset, only_300},
    {"gvec4 textureGradOffset(gsampler3D, vec3, vec3, vec3, ivec3)", texture_grad_offset, only_300},
    {"gvec4 textureGradOffset(gsampler2DArray, vec3, vec2, vec2, ivec2)", texture_grad_offset,
     only_300},
    {"float textureGradOffset(sampler2DShadow, vec3, vec2, vec2, ivec2)", texture_grad_offset,
     only_300},
    {"float textureGradOffset(sampler2DArrayShadow, vec4, vec2, vec2, ivec2)", texture_grad_offset,
     only_300},
    {"gvec4 textureProjGrad(gsampler2D, vec3, vec2, vec2)", texture_proj_grad, only_300},
    {"gvec4 textureProjGrad(gsampler2D, vec4, vec2, vec2)", texture_proj_grad, only_300},
    {"gvec4 textureProjGrad(gsampler3D, vec4, vec3, vec3)", texture_proj_grad, only_300},
    {"float textureProjGrad(sampler2DShadow, vec4, vec2, vec2)", texture_proj_grad, only_300},
    {"gvec4 textureProjGradOffset(gsampler2D, vec3, vec2, vec2, ivec2)", texture_proj_grad_offset,
     only_300},
    {"gvec4 textureProjGradOffset(gsampler2D, vec4, vec2, vec2, ivec2)", texture_proj_grad_offset,
     only_300},
    {"gvec4 textureProjGradOffset(gsampler3D, vec4, vec3, vec3, ivec3)", texture_proj_grad_offset,
     only_300},
    {"float textureProjGradOffset(sampler2DShadow, vec4, vec2, vec2, ivec2)",
     texture_proj_grad_offset, only_300},

    // Textures in ESSL 1.00. An extension's sampler type stands for the extension.
    {"vec4 texture2D(sampler2D, vec2)", texture, only_100},
    {"vec4 texture2D(samplerExternalOES, vec2)", texture, only_100},
    {"vec4 texture2D(sampler2D, vec2, float)", texture, fragment_100},
    {"vec4 texture2DLod(sampler2D, vec2, float)", texture_lod, vertex_100},
    {"vec4 texture2DLodEXT(sampler2D, vec2, float)", texture_lod, explicit_lod.in_fragment()},
    {"vec4 texture2DGradEXT(sampler2D, vec2, vec2, vec2)", texture_grad, explicit_lod},
    {"vec4 texture2DProj(sampler2D, vec3)", texture_proj, only_100},
    {"vec4 texture2DProj(sampler2D, vec4)", texture_proj, only_100},
    {"vec4 texture2DProj(samplerExternalOES, vec3)", texture_proj, only_100},
    {"vec4 texture2DProj(samplerExternalOES, vec4)", texture_proj, only_100},
    {"vec4 texture2DProj(sampler2D, vec3, float)", texture_proj, fragment_100},
    {"vec4 texture2DProj(sampler2D, vec4, float)", texture_proj, fragment_100},
    {"vec4 texture2DProjLod(sampler2D, vec3, float)", texture_proj_lod, vertex_100},
    {"vec4 texture2DProjLod(sampler2D, vec4, float)", texture_proj_lod, vertex_100},
    {"vec4 texture2DProjLodEXT(sampler2D, vec3, float)", texture_proj_lod,
     explicit_lod.in_fragment()},
    {"vec4 texture2DProjLodEXT(sampler2D, vec4, float)", texture_proj_lod,
     explicit_lod.in_fragment()},
    {"vec4 texture2DProjGradEXT(sampler2D, vec3, vec2, vec2)", texture_proj_grad, explicit_lod},
    {"vec4 texture2DProjGradEXT(sampler2D, vec4, vec2, vec2)", texture_proj_grad, explicit_lod},
    {"vec4 textureCube(samplerCube, vec3)", texture, only_100},
    {"vec4 textureCube(samplerCube, vec3, float)", texture, fragment_100},
    {"vec4 textureCubeLod(samplerCube, vec3, float)", texture_lod, vertex_100},
    {"vec4 textureCubeLodEXT(samplerCube, vec3, float)", texture_lod, explicit_lod.in_fragment()},
    {"vec4 textureCubeGradEXT(samplerCube, vec3, vec3, vec3)", texture_grad, explicit_lod},
    {"vec4 texture3D(sampler3D, vec3)", texture, volumes},
    {"vec4 texture3D(sampler3D, vec3, float)", texture, volumes.in_fragment()},
    {"vec4 texture3DLod(sampler3D, vec3, float)", texture_lod, volumes},
    {"vec4 texture3DProj(sampler3D, vec4)", texture_proj, volumes},
    {"vec4 texture3DProj(sampler3D, vec4, float)", texture_proj, volumes.in_fragment()},
    {"vec4 texture3DProjLod(sampler3D, vec4, float)", texture_proj_lod, volumes},
    {"float shadow2DEXT(sampler2DShadow, vec3)", texture, shadows},
    {"float shadow2DProjEXT(sampler2DShadow, vec4)", texture_proj, shadows},
};

constexpr bool starts_a_name(std::size_t row) {
  return row == 0 || rows[row].signature.name() != rows[row - 1].signature.name();
}

constexpr std::size_t name_count = [] {
  std::size_t count = 0;
  for (std::size_t row = 0; row < std::size(rows); ++row) count += starts_a_name(row) ? 1 : 0;
  return count;
}();
static_assert(name_count <= UINT8_MAX, "the name table holds a function's number in a byte");

constexpr auto rows_by_name = [] {
  std::array<Overloads, name_count> groups;
  std::size_t count = 0;
  for (std::size_t row = 0; row < std::size(rows); ++row) {
    if (starts_a_name(row)) groups[count++] = Overloads(rows).subspan(row, 0);
    groups[count - 1] = {groups[count - 1].data(), &rows[row] + 1};
  }
  return groups;
}();

// The first row of each function has its ESSL 3.00 name.
constexpr auto names = [] {
  std::array<std::string_view, static_cast<std::size_t>(texture_proj_grad_offset) + 1> found;
  for (std::size_t i = std::size(rows); i-- > 0;) {
    found[static_cast<std::size_t>(rows[i].builtin)] = rows[i].signature.name();
  }
  return found;
}();

}  // namespace

std::span<const Overloads> builtin_functions() { return rows_by_name; }

std::string_view name_of(Builtin builtin) { return names[static_cast<std::size_t>(builtin)]; }

}  // namespace esslc
