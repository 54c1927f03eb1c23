// Owning pointers for the C API's objects, and a program with something for every part of it.
#pragma once

#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>

#include <esslc/esslc.h>

namespace esslc::test {

struct Destroy {
  void operator()(esslc_compiler* compiler) const { esslc_compiler_destroy(compiler); }
  void operator()(esslc_options* options) const { esslc_options_destroy(options); }
  void operator()(const esslc_result* result) const { esslc_result_destroy(result); }
  void operator()(const esslc_program_result* result) const {
    esslc_program_result_destroy(result);
  }
  void operator()(const esslc_stages_result* result) const { esslc_stages_result_destroy(result); }
  void operator()(char* text) const { std::free(text); }
};

template <typename Object>
std::unique_ptr<Object, Destroy> own(Object* object) {
  return std::unique_ptr<Object, Destroy>(object);
}

inline esslc_source source(const char* name, const char* text) {
  return {.name = name, .text = text, .size = std::strlen(text)};
}

inline std::string output_of(const esslc_result& result) {
  return {result.output, result.output_size};
}

// The codes of its diagnostics, with a space between them.
template <typename AnyResult>
std::string codes_of(const AnyResult& result) {
  std::string codes;
  for (size_t i = 0; i < result.diagnostic_count; ++i) {
    codes.append(i == 0 ? "" : " ").append(result.diagnostics[i].code);
  }
  return codes;
}

inline constexpr const char* vertex_text = R"(#version 300 es
#extension GL_ANGLE_multi_draw : require
layout(std140) uniform Scene {
  vec4 sun;
  layout(row_major) mat4 transforms[4];
};
layout(location = 3) in vec4 position;
flat out int layer;
out vec2 uv;
void main() {
  vec4 unset;
  gl_Position = transforms[gl_DrawID] * position + sun + unset;
  layer = gl_DrawID;
  uv = position.xy;
}
)";

inline constexpr const char* fragment_text = R"(#version 300 es
precision mediump float;
uniform lowp sampler2DArray atlas;
uniform float buffer;
flat in highp int layer;
in vec2 uv;
layout(location = 1) out vec4 colour;
void main() { colour = texture(atlas, vec3(uv, layer)) * buffer; }
)";

inline const esslc_source vertex = source("batch.vert", vertex_text);
inline const esslc_source fragment = source("batch.frag", fragment_text);

}  // namespace esslc::test
