#pragma once

#include <string_view>

#include "builtins/language/extensions.h"
#include "builtins/language/types.h"

namespace esslc {

enum class Keyword : std::uint8_t {
  none,  // an ordinary name
  reserved,
  type,
  struct_,
  precision,
  true_,
  false_,

  if_,
  else_,
  for_,
  while_,
  do_,
  switch_,
  case_,
  default_,
  break_,
  continue_,
  return_,
  discard,

  // The qualifiers.
  invariant,
  layout,
  smooth,
  flat,
  noperspective,
  centroid,
  sample,
  const_,
  attribute,
  varying,
  uniform,
  in,
  out,
  inout,
  lowp,
  mediump,
  highp,
};

constexpr bool is_qualifier(Keyword keyword) { return keyword >= Keyword::invariant; }

struct KeywordRow {
  std::string_view text;
  Keyword in_essl100;
  Keyword in_essl300;
  Type type;  // of a `Keyword::type`
  // What the word needs in each version. It is no ordinary name even without that.
  Extension essl100_extension = Extension::none;
  Extension essl300_extension = Extension::none;
};

namespace keyword_table {

using enum Keyword;

constexpr KeywordRow always(std::string_view text, Keyword keyword, Type of = {}) {
  return {text, keyword, keyword, of};
}
constexpr KeywordRow since_300(std::string_view text, Keyword keyword, Type of = {}) {
  return {text, none, keyword, of};
}
constexpr KeywordRow by_extension(std::string_view text, Keyword keyword, Extension extension) {
  return {text, none, keyword, {}, Extension::none, extension};
}
constexpr KeywordRow sampler(std::string_view text, Base base) {
  return since_300(text, type, Type::scalar(base));
}

// Row 0 stands for every name that is no keyword.
inline constexpr KeywordRow rows[] = {
    always("", none),
    always("void", type, void_type),
    always("bool", type, bool_type),
    always("int", type, int_type),
    always("float", type, float_type),
    since_300("uint", type, uint_type),
    always("vec2", type, Type::vector(Base::floating, 2)),
    always("vec3", type, Type::vector(Base::floating, 3)),
    always("vec4", type, Type::vector(Base::floating, 4)),
    always("bvec2", type, Type::vector(Base::boolean, 2)),
    always("bvec3", type, Type::vector(Base::boolean, 3)),
    always("bvec4", type, Type::vector(Base::boolean, 4)),
    always("ivec2", type, Type::vector(Base::integer, 2)),
    always("ivec3", type, Type::vector(Base::integer, 3)),
    always("ivec4", type, Type::vector(Base::integer, 4)),
    since_300("uvec2", type, Type::vector(Base::unsigned_integer, 2)),
    since_300("uvec3", type, Type::vector(Base::unsigned_integer, 3)),
    since_300("uvec4", type, Type::vector(Base::unsigned_integer, 4)),
    always("mat2", type, Type::matrix(2, 2)),
    always("mat3", type, Type::matrix(3, 3)),
    always("mat4", type, Type::matrix(4, 4)),
    since_300("mat2x2", type, Type::matrix(2, 2)),
    since_300("mat2x3", type, Type::matrix(2, 3)),
    since_300("mat2x4", type, Type::matrix(2, 4)),
    since_300("mat3x2", type, Type::matrix(3, 2)),
    since_300("mat3x3", type, Type::matrix(3, 3)),
    since_300("mat3x4", type, Type::matrix(3, 4)),
    since_300("mat4x2", type, Type::matrix(4, 2)),
    since_300("mat4x3", type, Type::matrix(4, 3)),
    since_300("mat4x4", type, Type::matrix(4, 4)),
    always("sampler2D", type, Type::scalar(Base::sampler_2d)),
    always("samplerCube", type, Type::scalar(Base::sampler_cube)),
    {"sampler3D", type, type, Type::scalar(Base::sampler_3d), Extension::texture_3d},
    {"sampler2DShadow", type, type, Type::scalar(Base::sampler_2d_shadow),
     Extension::shadow_samplers},
    {"samplerExternalOES", type, type, Type::scalar(Base::sampler_external),
     Extension::image_external, Extension::image_external_essl3},
    sampler("sampler2DArray", Base::sampler_2d_array),
    sampler("samplerCubeShadow", Base::sampler_cube_shadow),
    sampler("sampler2DArrayShadow", Base::sampler_2d_array_shadow),
    sampler("isampler2D", Base::isampler_2d),
    sampler("isampler3D", Base::isampler_3d),
    sampler("isamplerCube", Base::isampler_cube),
    sampler("isampler2DArray", Base::isampler_2d_array),
    sampler("usampler2D", Base::usampler_2d),
    sampler("usampler3D", Base::usampler_3d),
    sampler("usamplerCube", Base::usampler_cube),
    sampler("usampler2DArray", Base::usampler_2d_array),

    always("struct", struct_),
    always("precision", precision),
    always("true", true_),
    always("false", false_),
    always("if", if_),
    always("else", else_),
    always("for", for_),
    always("while", while_),
    always("do", do_),
    always("break", break_),
    always("continue", continue_),
    always("return", return_),
    always("discard", discard),
    always("invariant", invariant),
    always("const", const_),
    always("uniform", uniform),
    always("in", in),
    always("out", out),
    always("inout", inout),
    always("lowp", lowp),
    always("mediump", mediump),
    always("highp", highp),
    since_300("case", case_),
    since_300("layout", layout),
    since_300("smooth", smooth),
    since_300("centroid", centroid),
    {"switch", reserved, switch_},
    {"default", reserved, default_},
    {"flat", reserved, flat},
    {"attribute", attribute, reserved},
    {"varying", varying, reserved},
    by_extension("noperspective", noperspective, Extension::noperspective_interpolation),
    by_extension("sample", sample, Extension::multisample_interpolation),

    // The lists of reserved words below share these rows.
    always("", reserved),
    {"", reserved, none},
    {"", none, reserved},
};
static_assert(std::size(rows) <= UINT8_MAX, "the name table holds a row's number in a byte");

inline constexpr std::size_t reserved_always_row = std::size(rows) - 3;
inline constexpr std::size_t reserved_in_100_row = std::size(rows) - 2;
inline constexpr std::size_t reserved_in_300_row = std::size(rows) - 1;

// clang-format off
inline constexpr std::string_view reserved_always[] = {
    "asm", "cast", "class", "double", "dvec2", "dvec3", "dvec4", "enum", "extern", "external",
    "fixed", "fvec2", "fvec3", "fvec4", "goto", "half", "hvec2", "hvec3", "hvec4", "inline",
    "input", "interface", "long", "namespace", "noinline", "output", "public", "short", "sizeof",
    "static", "superp", "template", "this", "typedef", "union", "unsigned", "using", "volatile",
    "sampler1D", "sampler1DShadow", "sampler2DRect", "sampler2DRectShadow", "sampler3DRect",
    "image1DShadow", "image2DShadow", "image1DArrayShadow", "image2DArrayShadow",
};
inline constexpr std::string_view reserved_in_100[] = {"packed"};
inline constexpr std::string_view reserved_in_300[] = {
    "active", "atomic_uint", "coherent", "common", "filter", "partition", "patch", "readonly",
    "resource", "restrict", "subroutine", "writeonly", "sampler1DArray", "sampler1DArrayShadow",
    "isampler1D", "usampler1D", "isampler1DArray", "usampler1DArray", "isampler2DRect",
    "usampler2DRect", "samplerBuffer", "isamplerBuffer", "usamplerBuffer", "sampler2DMS",
    "isampler2DMS", "usampler2DMS", "sampler2DMSArray", "isampler2DMSArray", "usampler2DMSArray",
    "image1D", "iimage1D", "uimage1D", "image2D", "iimage2D", "uimage2D", "image3D", "iimage3D",
    "uimage3D", "imageCube", "iimageCube", "uimageCube", "image1DArray", "iimage1DArray",
    "uimage1DArray", "image2DArray", "iimage2DArray", "uimage2DArray", "imageBuffer",
    "iimageBuffer", "uimageBuffer",
};
// clang-format on

}  // namespace keyword_table

}  // namespace esslc
