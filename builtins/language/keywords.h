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

// What a word is in desktop GLSL.
struct DesktopWord {
  Versions versions = Versions::desktop;     // in which it is a keyword
  Versions reserved_in = Versions::neither;  // of the others
  Extension extension = Extension::none;     // makes it one in the others too
  bool is_type = false;                      // else it is the keyword that it is in ESSL
};

struct KeywordRow {
  std::string_view text;
  Keyword in_essl100;
  Keyword in_essl300;
  Type type;  // of a `Keyword::type`
  // What the word needs in each version. It is no ordinary name even without that.
  Extension essl100_extension = Extension::none;
  Extension essl300_extension = Extension::none;
  DesktopWord desktop;

  constexpr Keyword desktop_keyword() const {
    if (desktop.is_type) return Keyword::type;
    return in_essl100 > in_essl300 ? in_essl100 : in_essl300;
  }

  // `extensions` are those that the shader enables anywhere.
  constexpr Keyword keyword_in(int version, ExtensionSet extensions) const {
    if (!is_desktop_version(version)) return version == 100 ? in_essl100 : in_essl300;
    if (includes(desktop.versions, version) || offers(extensions, desktop.extension)) {
      return desktop_keyword();
    }
    return includes(desktop.reserved_in, version) ? Keyword::reserved : Keyword::none;
  }

  // These give a row another meaning in desktop GLSL.
  constexpr KeywordRow glsl(int first_version, Extension extension = Extension::none) const {
    KeywordRow row = *this;
    row.desktop.versions = glsl_from(first_version);
    row.desktop.extension = extension;
    return row;
  }
  constexpr KeywordRow reserved_from(int first_version) const {
    KeywordRow row = *this;
    row.desktop.reserved_in = glsl_from(first_version);
    return row;
  }
  constexpr KeywordRow not_in_glsl() const {
    KeywordRow row = *this;
    row.desktop.versions = Versions::neither;
    return row;
  }
};

// The struct types of built-in variables. A keyword's row has such a number in place of a StructId.
enum class BuiltinStruct : std::uint8_t {
  depth_range = 1,
  point,
  material,
  light_source,
  light_model,
  light_model_products,
  light_products,
  fog,
};
constexpr Type type_of(BuiltinStruct which) { return Type::of(static_cast<StructId>(which)); }

namespace keyword_table {

using enum Keyword;

constexpr KeywordRow always(std::string_view text, Keyword keyword, Type of = {}) {
  return {text, keyword, keyword, of};
}
constexpr KeywordRow since_300(std::string_view text, Keyword keyword, Type of = {}) {
  return KeywordRow{text, none, keyword, of}.glsl(130);
}
constexpr KeywordRow by_extension(std::string_view text, Keyword keyword, Extension extension) {
  return {text, none, keyword, {}, Extension::none, extension};
}
constexpr KeywordRow sampler(std::string_view text, Base base) {
  return since_300(text, type, Type::scalar(base));
}

// A type of desktop GLSL alone. ESSL 3.00 reserves each sampler's name, and 1.00 some.
constexpr KeywordRow desktop_type(std::string_view text, Type of, Keyword in_100 = none) {
  return {text,
          in_100,
          of.holds_sampler() ? reserved : none,
          of,
          Extension::none,
          Extension::none,
          {.is_type = true}};
}
constexpr KeywordRow desktop_sampler(std::string_view text, Base base, Keyword in_100 = none) {
  return desktop_type(text, Type::scalar(base), in_100);
}

inline constexpr Extension arrays = Extension::texture_array;
inline constexpr Extension multisampling = Extension::texture_multisample;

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
    since_300("mat2x2", type, Type::matrix(2, 2)).glsl(120),
    since_300("mat2x3", type, Type::matrix(2, 3)).glsl(120),
    since_300("mat2x4", type, Type::matrix(2, 4)).glsl(120),
    since_300("mat3x2", type, Type::matrix(3, 2)).glsl(120),
    since_300("mat3x3", type, Type::matrix(3, 3)).glsl(120),
    since_300("mat3x4", type, Type::matrix(3, 4)).glsl(120),
    since_300("mat4x2", type, Type::matrix(4, 2)).glsl(120),
    since_300("mat4x3", type, Type::matrix(4, 3)).glsl(120),
    since_300("mat4x4", type, Type::matrix(4, 4)).glsl(120),
    always("sampler2D", type, Type::scalar(Base::sampler_2d)),
    always("samplerCube", type, Type::scalar(Base::sampler_cube)),
    {"sampler3D", type, type, Type::scalar(Base::sampler_3d), Extension::texture_3d},
    {"sampler2DShadow", type, type, Type::scalar(Base::sampler_2d_shadow),
     Extension::shadow_samplers},
    KeywordRow{"samplerExternalOES", type, type, Type::scalar(Base::sampler_external),
               Extension::image_external, Extension::image_external_essl3}
        .not_in_glsl(),
    sampler("sampler2DArray", Base::sampler_2d_array).glsl(130, arrays),
    sampler("samplerCubeShadow", Base::sampler_cube_shadow),
    sampler("sampler2DArrayShadow", Base::sampler_2d_array_shadow).glsl(130, arrays),
    sampler("isampler2D", Base::isampler_2d),
    sampler("isampler3D", Base::isampler_3d),
    sampler("isamplerCube", Base::isampler_cube),
    sampler("isampler2DArray", Base::isampler_2d_array),
    sampler("usampler2D", Base::usampler_2d),
    sampler("usampler3D", Base::usampler_3d),
    sampler("usamplerCube", Base::usampler_cube),
    sampler("usampler2DArray", Base::usampler_2d_array),
    desktop_sampler("sampler1D", Base::sampler_1d, reserved),
    desktop_sampler("sampler1DArray", Base::sampler_1d_array).glsl(130, arrays),
    desktop_sampler("sampler2DRect", Base::sampler_2d_rect, reserved),
    desktop_sampler("samplerBuffer", Base::sampler_buffer).glsl(140).reserved_from(130),
    desktop_sampler("sampler2DMS", Base::sampler_2d_ms).glsl(150, multisampling),
    desktop_sampler("sampler2DMSArray", Base::sampler_2d_ms_array).glsl(150, multisampling),
    desktop_sampler("isampler1D", Base::isampler_1d).glsl(130),
    desktop_sampler("isampler1DArray", Base::isampler_1d_array).glsl(130),
    desktop_sampler("isampler2DRect", Base::isampler_2d_rect).glsl(140),
    desktop_sampler("isamplerBuffer", Base::isampler_buffer).glsl(140),
    desktop_sampler("isampler2DMS", Base::isampler_2d_ms).glsl(150, multisampling),
    desktop_sampler("isampler2DMSArray", Base::isampler_2d_ms_array).glsl(150, multisampling),
    desktop_sampler("usampler1D", Base::usampler_1d).glsl(130),
    desktop_sampler("usampler1DArray", Base::usampler_1d_array).glsl(130),
    desktop_sampler("usampler2DRect", Base::usampler_2d_rect).glsl(140),
    desktop_sampler("usamplerBuffer", Base::usampler_buffer).glsl(140),
    desktop_sampler("usampler2DMS", Base::usampler_2d_ms).glsl(150, multisampling),
    desktop_sampler("usampler2DMSArray", Base::usampler_2d_ms_array).glsl(150, multisampling),
    desktop_sampler("sampler1DShadow", Base::sampler_1d_shadow, reserved),
    desktop_sampler("sampler1DArrayShadow", Base::sampler_1d_array_shadow).glsl(130, arrays),
    desktop_sampler("sampler2DRectShadow", Base::sampler_2d_rect_shadow, reserved),
    desktop_type("gl_DepthRangeParameters", type_of(BuiltinStruct::depth_range)),
    desktop_type("gl_PointParameters", type_of(BuiltinStruct::point)),
    desktop_type("gl_MaterialParameters", type_of(BuiltinStruct::material)),
    desktop_type("gl_LightSourceParameters", type_of(BuiltinStruct::light_source)),
    desktop_type("gl_LightModelParameters", type_of(BuiltinStruct::light_model)),
    desktop_type("gl_LightModelProducts", type_of(BuiltinStruct::light_model_products)),
    desktop_type("gl_LightProducts", type_of(BuiltinStruct::light_products)),
    desktop_type("gl_FogParameters", type_of(BuiltinStruct::fog)),

    always("struct", struct_),
    always("precision", precision).glsl(130).reserved_from(120),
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
    always("invariant", invariant).glsl(120),
    always("const", const_),
    always("uniform", uniform),
    always("in", in),
    always("out", out),
    always("inout", inout),
    always("lowp", lowp).glsl(130).reserved_from(120),
    always("mediump", mediump).glsl(130).reserved_from(120),
    always("highp", highp).glsl(130).reserved_from(120),
    since_300("case", case_),
    since_300("layout", layout).glsl(140, Extension::uniform_buffer_object),
    since_300("smooth", smooth),
    since_300("centroid", centroid).glsl(120),
    KeywordRow{"switch", reserved, switch_}.glsl(130).reserved_from(110),
    KeywordRow{"default", reserved, default_}.glsl(130).reserved_from(110),
    KeywordRow{"flat", reserved, flat}.glsl(130, Extension::gpu_shader4),
    {"attribute", attribute, reserved},
    {"varying", varying, reserved},
    by_extension("noperspective", noperspective, Extension::noperspective_interpolation)
        .glsl(130, Extension::gpu_shader4),
    by_extension("sample", sample, Extension::multisample_interpolation).not_in_glsl(),

    // The lists of reserved words below share these rows.
    always("", reserved),
    always("", reserved).glsl(130),
    KeywordRow{"", reserved, none},
    KeywordRow{"", none, reserved}.glsl(130),
    KeywordRow{"", none, reserved}.not_in_glsl(),
};
static_assert(std::size(rows) <= UINT8_MAX, "the name table holds a row's number in a byte");

// For each of the last rows, its words. A space ends each.
inline constexpr std::string_view reserved_words[] = {
    ("asm cast class double dvec2 dvec3 dvec4 enum extern external fixed fvec2 fvec3 fvec4 goto "
     "half hvec2 hvec3 hvec4 inline input interface long namespace noinline output public short "
     "sizeof static template this typedef union unsigned using volatile sampler3DRect "),

    "superp image1DShadow image2DShadow image1DArrayShadow image2DArrayShadow ",

    "packed ",

    ("active common filter partition image1D iimage1D uimage1D image2D iimage2D uimage2D image3D "
     "iimage3D uimage3D imageCube iimageCube uimageCube image1DArray iimage1DArray uimage1DArray "
     "image2DArray iimage2DArray uimage2DArray imageBuffer iimageBuffer uimageBuffer "),

    "atomic_uint coherent patch readonly resource restrict subroutine writeonly ",
};
inline constexpr std::size_t first_reserved_row = std::size(rows) - std::size(reserved_words);

}  // namespace keyword_table

}  // namespace esslc
