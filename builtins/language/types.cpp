#include "builtins/language/types.h"

namespace esslc {

std::string_view keyword_of(Type type) {
  static constexpr std::string_view vectors[][4] = {
      {"bool", "bvec2", "bvec3", "bvec4"},
      {"int", "ivec2", "ivec3", "ivec4"},
      {"uint", "uvec2", "uvec3", "uvec4"},
      {"float", "vec2", "vec3", "vec4"},
  };
  static constexpr std::string_view matrices[][3] = {
      {"mat2", "mat2x3", "mat2x4"},
      {"mat3x2", "mat3", "mat3x4"},
      {"mat4x2", "mat4x3", "mat4"},
  };
  static constexpr std::string_view samplers[] = {
      "sampler2D",           "sampler3D",         "samplerCube",          "sampler2DArray",
      "isampler2D",          "isampler3D",        "isamplerCube",         "isampler2DArray",
      "usampler2D",          "usampler3D",        "usamplerCube",         "usampler2DArray",
      "sampler2DShadow",     "samplerCubeShadow", "sampler2DArrayShadow", "samplerExternalOES",
      "sampler1D",           "sampler1DArray",    "sampler2DRect",        "samplerBuffer",
      "sampler2DMS",         "sampler2DMSArray",  "isampler1D",           "isampler1DArray",
      "isampler2DRect",      "isamplerBuffer",    "isampler2DMS",         "isampler2DMSArray",
      "usampler1D",          "usampler1DArray",   "usampler2DRect",       "usamplerBuffer",
      "usampler2DMS",        "usampler2DMSArray", "sampler1DShadow",      "sampler1DArrayShadow",
      "sampler2DRectShadow",
  };
  const auto counted_from = [type](Base first) {
    return static_cast<int>(type.base()) - static_cast<int>(first);
  };
  if (type.columns() > 1) return matrices[type.columns() - 2][type.rows() - 2];
  if (type.holds_basic()) return vectors[counted_from(Base::boolean)][type.rows() - 1];
  if (type.holds_sampler()) return samplers[counted_from(Base::sampler_2d)];
  return "void";
}

std::string_view keyword_of(Precision precision) {
  static constexpr std::string_view keywords[] = {"", "lowp", "mediump", "highp"};
  return keywords[static_cast<int>(precision)];
}

}  // namespace esslc
