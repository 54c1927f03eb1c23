#include <doctest/doctest.h>

#include <functional>

#include "tests/gpu/render.h"
#include "tests/support/skip.h"

namespace esslc::test {
namespace {

constexpr int draw_count = 4;
constexpr GLint firsts[draw_count] = {0, 4, 8, 12};
constexpr GLsizei counts[draw_count] = {4, 4, 4, 4};

// Red comes from the ID itself, and green from a table of three, so the last index is clamped.
const std::vector<Pixel> by_draw_id = {
    {10, 51, 0, 255}, {20, 102, 0, 255}, {30, 204, 0, 255}, {40, 204, 0, 255}};

const ProgramText batch_100{R"(#extension GL_ANGLE_multi_draw : require
attribute vec4 corner;
uniform float greens[3];
varying vec4 colour;
void main() {
  colour = vec4(float(gl_DrawID + 1) * 10.0 / 255.0, greens[gl_DrawID], 0.0, 1.0);
  gl_Position = corner;
})",
                            R"(varying highp vec4 colour;
void main() { gl_FragColor = colour; })"};

const ProgramText batch_300{R"(#version 300 es
#extension GL_ANGLE_multi_draw : require
in vec4 corner;
uniform float greens[3];
out vec2 colour;
float red() { return float(10 * gl_DrawID + 10) / 255.0; }
void main() {
  colour = vec2(red(), greens[gl_DrawID]);
  gl_Position = corner;
})",
                            R"(#version 300 es
in highp vec2 colour;
out highp vec4 result;
void main() { result = vec4(colour, 0.0, 1.0); })"};

bool has_native_draw_id() {
  return !test_context().is_gles() && epoxy_has_gl_extension("GL_ARB_shader_draw_parameters");
}

using Draw = std::function<void(const GlProgram&, Target)>;

std::vector<Pixel> draw_columns(const ProgramText& source, const Options& options,
                                const Draw& draw) {
  const auto program = use_program(translate_program(source, options));
  constexpr float greens[] = {0.2F, 0.4F, 0.8F};
  glUniform1fv(program->uniform("greens"), 3, greens);
  const GlFramebuffer framebuffer(draw_count, 1);
  const Columns columns(draw_count);
  draw(*program, options.target);
  CHECK(glGetError() == GL_NO_ERROR);
  return framebuffer.read();
}

void check_batches(Options options, const Draw& draw) {
  for (const Target target : context_targets()) {
    options.target = target;
    INFO(std::string(name_of(target)));
    CHECK(draw_columns(batch_100, options, draw) == by_draw_id);
    CHECK(draw_columns(batch_300, options, draw) == by_draw_id);
  }
}

Draw loop_with_uniform(const char* name) {
  return [name](const GlProgram& program, Target) {
    for (int i = 0; i < draw_count; ++i) {
      glUniform1i(program.uniform(name), i);
      glDrawArrays(GL_TRIANGLE_STRIP, firsts[i], counts[i]);
    }
  };
}

void multi_draw(const GlProgram& /*program*/, Target /*target*/) {
  glMultiDrawArrays(GL_TRIANGLE_STRIP, firsts, counts, draw_count);
}

TEST_SUITE_BEGIN("draw-id");

TEST_CASE("a loop sets the uniform") {
  check_batches({.draw_id = DrawIdMode::uniform}, loop_with_uniform("esslc_DrawID"));
  check_batches({.draw_id = DrawIdMode::automatic}, loop_with_uniform("esslc_DrawID"));
  check_batches({.minify = true}, loop_with_uniform("esslc_DrawID"));
}

TEST_CASE("the uniform can take a name that the shader uses") {
  check_batches({.draw_id_name = "colour"}, loop_with_uniform("colour"));
}

TEST_CASE("a loop sets the attribute") {
  check_batches({.draw_id = DrawIdMode::attribute}, [](const GlProgram& program, Target target) {
    const auto location = static_cast<GLuint>(program.attribute("esslc_DrawID"));
    for (int i = 0; i < draw_count; ++i) {
      if (is_legacy(target)) {
        glVertexAttrib1f(location, static_cast<float>(i));
      } else {
        glVertexAttribI4i(location, i, 0, 0, 0);
      }
      glDrawArrays(GL_TRIANGLE_STRIP, firsts[i], counts[i]);
    }
  });
}

TEST_CASE("one call draws all (needs native-draw-id)") {
  if (skips_without(has_native_draw_id(), "gl_DrawID")) return;
  check_batches({.draw_id = DrawIdMode::native}, multi_draw);
  check_batches({.draw_id = DrawIdMode::automatic}, multi_draw);
}

TEST_CASE("a split batch adds the uniform to the built-in (needs native-draw-id)") {
  if (skips_without(has_native_draw_id(), "gl_DrawID")) return;
  check_batches({.draw_id = DrawIdMode::automatic}, [](const GlProgram& program, Target) {
    for (const int first : {0, 2}) {
      glUniform1i(program.uniform("esslc_DrawID"), first);
      glMultiDrawArrays(GL_TRIANGLE_STRIP, &firsts[first], &counts[first], 2);
    }
  });
}

void check_bases(DrawIdMode mode) {
  const ProgramText source{R"(#version 300 es
#extension GL_ANGLE_base_vertex_base_instance_shader_builtin : require
in vec4 corner;
out vec2 colour;
void main() {
  colour = vec2(gl_BaseVertex, gl_BaseInstance) / 255.0;
  gl_Position = corner;
})",
                           batch_300.fragment};
  const Draw draw = [](const GlProgram& program, Target) {
    const GlBuffer indices(GL_ELEMENT_ARRAY_BUFFER, std::array<GLushort, 4>{0, 1, 2, 3});
    glUniform1i(program.uniform("esslc_BaseVertex"), 4);
    glUniform1i(program.uniform("esslc_BaseInstance"), 7);
    if (has_native_draw_id()) {
      glDrawElementsInstancedBaseVertexBaseInstance(GL_TRIANGLE_STRIP, 4, GL_UNSIGNED_SHORT,
                                                    nullptr, 1, 4, 7);
    } else {
      glDrawArrays(GL_TRIANGLE_STRIP, 4, 4);
    }
  };
  for (const Target target : context_targets()) {
    INFO(std::string(name_of(target)), " ", std::string(name_of(mode)));
    const Options options{.profile = Profile::gles, .target = target, .draw_id = mode};
    CHECK(draw_columns(source, options, draw)[1] == Pixel{4, 7, 0, 255});
  }
}

TEST_CASE("the base vertex and the base instance count once") {
  check_bases(DrawIdMode::automatic);
  check_bases(DrawIdMode::uniform);
}

TEST_CASE("the driver supplies both bases (needs native-draw-id)") {
  if (skips_without(has_native_draw_id(), "gl_BaseVertex and gl_BaseInstance")) return;
  check_bases(DrawIdMode::native);
}

TEST_SUITE_END();

}  // namespace
}  // namespace esslc::test
