#include <doctest/doctest.h>

#include "tests/gpu/render.h"

namespace esslc::test {
namespace {

constexpr Pixel red{255, 0, 0, 255};
constexpr Pixel green{0, 255, 0, 255};
constexpr Pixel zero{};

// Two textures of one pixel, on units 1 and 2. Making a framebuffer unbinds unit 0.
class TexturePair {
 public:
  TexturePair(Pixel first, Pixel second) {
    glGenTextures(2, ids_.data());
    for (const unsigned which : {0U, 1U}) {
      glActiveTexture(GL_TEXTURE1 + which);
      glBindTexture(GL_TEXTURE_2D, ids_[which]);
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   (which == 0 ? first : second).data());
    }
    glActiveTexture(GL_TEXTURE0);
  }
  ~TexturePair() { glDeleteTextures(2, ids_.data()); }
  TexturePair(const TexturePair&) = delete;
  TexturePair& operator=(const TexturePair&) = delete;

  GLuint operator[](unsigned which) const { return ids_[which]; }

 private:
  std::array<GLuint, 2> ids_{};
};

// Draws into two buffers that start white.
std::array<Pixel, 2> draw_to_two_buffers() {
  const GlFramebuffer framebuffer(1, 1);
  const TexturePair textures(white, white);
  const auto attach = [&](GLenum attachment, unsigned which) {
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, textures[which], 0);
  };
  constexpr GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
  attach(attachments[0], 0);
  attach(attachments[1], 1);
  glDrawBuffers(2, attachments);
  const Columns columns(1);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

  const Pixel first = framebuffer.read()[0];
  attach(attachments[0], 1);
  return {first, framebuffer.read()[0]};
}

void check_two_buffers(int version, const std::string& fragment, std::array<Pixel, 2> expected) {
  for (const Target target : context_targets()) {
    const ProgramText text =
        translate_program({plain_vertex_shader(version), fragment}, {.target = target});
    const auto program = use_program(text);
    CHECK_MESSAGE(draw_to_two_buffers() == expected, text.fragment);
  }
}

TEST_CASE("gl_FragColor goes to every buffer under the extension") {
  check_two_buffers(100, R"(#extension GL_EXT_draw_buffers : require
    void main() { gl_FragColor = vec4(1, 0, 0, 1); })",
                    {red, red});
}

TEST_CASE("a loop can index gl_FragData") {
  check_two_buffers(100, R"(#extension GL_EXT_draw_buffers : require
    void main() { for (int i = 0; i < 2; i++) gl_FragData[i] = vec4(1 - i, i, 0, 1); })",
                    {red, green});
}

TEST_CASE("declared outputs keep their locations, and one that is not written is zero") {
  check_two_buffers(300, R"(#version 300 es
    layout(location = 1) out lowp vec4 second;
    layout(location = 0) out lowp vec4 first;
    void main() { second = vec4(0, 1, 0, 1); })",
                    {zero, green});
}

TEST_CASE("a varying that is not written is zero") {
  const ProgramText source{
      R"(attribute vec4 corner;
         varying vec4 shade;
         void main() { if (corner.x > 5.0) shade = vec4(1.0); gl_Position = corner; })",
      "varying lowp vec4 shade; void main() { gl_FragColor = 1.0 - shade; }"};
  for (const Target target : context_targets()) {
    const auto program = use_program(translate_program(source, {.target = target}));
    CHECK(draw_pixel() == white);
  }
}

TEST_CASE("a varying that only the vertex shader calls invariant stays so, and links") {
  const std::string fragment = R"(#version 300 es
    in lowp vec4 shade;
    invariant out lowp vec4 result;
    void main() { result = shade; })";
  for (const char* start : {"invariant ", "#pragma STDGL invariant(all)\n"}) {
    const std::string vertex = std::string("#version 300 es\n") + start + R"(out vec4 shade;
      in vec4 corner;
      void main() { shade = vec4(1); gl_Position = corner; })";
    for (const Target target : context_targets()) {
      const ProgramText text = translate_program({vertex, fragment}, {.target = target});
      const std::string storage = is_legacy(target) ? "varying" : "out";
      CHECK_MESSAGE(
          text.vertex.find("\ninvariant " + storage + " vec4 shade;") != std::string::npos,
          text.vertex);
      const auto program = use_program(text);
      CHECK(draw_pixel() == white);
    }
  }
}

TEST_CASE("a loop can pick a sampler") {
  const ProgramText source{plain_vertex_shader(100), R"(precision mediump float;
    struct Layer { sampler2D map; };
    uniform Layer layers[2];
    void add(sampler2D map, float weight, inout vec4 sum) {
      sum += weight * texture2D(map, vec2(0.5));
    }
    void main() {
      for (int i = 0; i < 3; i++) add(layers[i].map, 0.2 + 0.2 * float(i), gl_FragColor);
    })"};
  for (const Target target : context_targets()) {
    const auto program = use_program(translate_program(source, {.target = target}));
    const TexturePair textures(red, green);
    glUniform1i(program->uniform("layers[0].map"), 1);
    glUniform1i(program->uniform("layers[1].map"), 2);
    CHECK(draw_pixel() == Pixel{51, 255, 0, 255});
  }
}

TEST_CASE("a comma does not hide the choice of a sampler") {
  const ProgramText source{plain_vertex_shader(100), R"(precision mediump float;
    uniform sampler2D maps[2];
    void main() {
      float weight = 0.0;
      for (int i = 0; i < 2; i++) {
        gl_FragColor += texture2D((weight += 0.2, maps[i]), vec2(0.5)) * weight;
      }
    })"};
  for (const Target target : context_targets()) {
    const auto program = use_program(translate_program(source, {.target = target}));
    const TexturePair textures(red, green);
    glUniform1iv(program->uniform("maps"), 2, std::array{1, 2}.data());
    CHECK(draw_pixel() == Pixel{51, 102, 0, 153});
  }
}

}  // namespace
}  // namespace esslc::test
