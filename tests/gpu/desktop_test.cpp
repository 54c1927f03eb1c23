// Desktop GLSL, ported to the context's own language.

#include <doctest/doctest.h>

#include "tests/gpu/render.h"

namespace esslc::test {
namespace {

constexpr const char* passes_corner =
    "#version 120\nattribute vec2 corner;\nvoid main() { gl_Position = vec4(corner, 0, 1); }";

// Draws with a texture of these two texels, side by side, on unit 1.
Pixel draw_with_texels(const std::string& fragment, Target target) {
  const auto program =
      use_program(translate_program({passes_corner, fragment}, {.target = target}));
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, texture);
  constexpr Pixel texels[] = {{255, 0, 0, 255}, {0, 255, 0, 255}};
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glActiveTexture(GL_TEXTURE0);
  GLint current = 0;
  glGetIntegerv(GL_CURRENT_PROGRAM, &current);
  glUniform1i(glGetUniformLocation(static_cast<GLuint>(current), "t"), 1);
  const Pixel pixel = draw_pixel();
  glDeleteTextures(1, &texture);
  return pixel;
}

}  // namespace

TEST_CASE("desktop GLSL converts integers, and clamps the colours of its vertices") {
  const ProgramText source{R"(#version 120
attribute vec2 corner;
float half_of(float x) { return x / 2; }
void main() {
  gl_FrontColor = vec4(4, 1 / 2, half_of(1), 1);
  gl_TexCoord[2] = ivec4(0, 1, 0, 0);
  gl_Position = vec4(corner, 0, 1);
})",
                           "#version 110\nvoid main() { gl_FragColor = gl_Color * vec4(0.2, 1.0, "
                           "0.8, 1.0) + gl_TexCoord[2]; }"};
  for (const Target target : context_targets()) {
    const auto program = use_program(translate_program(source, {.target = target}));
    CHECK(draw_pixel() == Pixel{51, 255, 102, 255});
  }
}

TEST_CASE("1D and rectangle textures become 2D ones in ESSL") {
  for (const Target target : context_targets()) {
    if (target != Target::essl300) continue;
    const auto draws = [&](const std::string& sampler, const std::string& look_up) {
      std::string text = "#version 140\nuniform ";
      text.append(sampler).append(" t;\nvoid main() { gl_FragColor = ").append(look_up + "; }");
      return draw_with_texels(text, target);
    };
    constexpr Pixel first{255, 0, 0, 255};
    constexpr Pixel second{0, 255, 0, 255};
    CHECK(draws("sampler1D", "texture1D(t, 0.25)") == first);
    CHECK(draws("sampler1D", "textureProj(t, vec2(3, 4))") == second);
    CHECK(draws("sampler1D", "textureOffset(t, 0.25, 1)") == second);
    CHECK(draws("sampler1D", "texelFetch(t, textureSize(t, 0) - 1, 0)") == second);
    CHECK(draws("sampler2DRect", "texture2DRect(t, vec2(0.9, 0.5))") == first);
    CHECK(draws("sampler2DRect", "textureProj(t, vec4(2.5, 1, 0, 2))") == second);
    CHECK(draws("sampler2DRect", "texelFetchOffset(t, textureSize(t) - 1, ivec2(-1, 0))") == first);
  }
}

TEST_CASE("a wide constant matrix has zeros past its diagonal") {
  for (const Target target : context_targets()) {
    if (target == Target::essl100) continue;  // it has only square matrices
    const ProgramText source{passes_corner, R"(#version 120
void main() { mat4x2 m = mat4x2(1); gl_FragColor = vec4(m[3], m[1].y, 1); })"};
    const auto program = use_program(translate_program(source, {.target = target}));
    CHECK(draw_pixel() == Pixel{0, 0, 255, 255});
  }
}

}  // namespace esslc::test
