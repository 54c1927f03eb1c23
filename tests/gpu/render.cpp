#include "tests/gpu/render.h"

#include <doctest/doctest.h>

#include <esslc/compiler.h>

#include "tests/support/skip.h"

namespace esslc::test {
namespace {

std::vector<float> corners_of_columns(int count) {
  const auto edge = [count](int i) { return static_cast<float>(2.0 * i / count - 1); };
  std::vector<float> corners;
  for (int i = 0; i < count; ++i) {
    corners.insert(corners.end(), {edge(i), -1, edge(i + 1), -1, edge(i), 1, edge(i + 1), 1});
  }
  return corners;
}

}  // namespace

std::vector<Target> context_targets() {
  const int version = test_context().version().number;
  if (test_context().is_gles()) return {version < 30 ? Target::essl100 : Target::essl300};
  if (version < 33) return {Target::glsl120};
  if (version < 41) return {Target::glsl150, Target::glsl330};
  if (version < 46) return {Target::glsl150, Target::glsl330, Target::glsl410};
  return {Target::glsl460};
}

bool skips_without_essl300() {
  return skips_without(!is_legacy(context_targets()[0]), "a target for ESSL 3.00");
}

ProgramText translate_program(const ProgramText& source, const Options& options) {
  ProgramResult result =
      Compiler().translate({"a.vert", source.vertex}, {"a.frag", source.fragment}, options);
  std::string messages;
  for (const auto* list :
       {&result.vertex.diagnostics, &result.fragment.diagnostics, &result.diagnostics}) {
    for (const Diagnostic& each : *list) messages += render(each);
  }
  REQUIRE_MESSAGE(result.ok, messages);
  return {std::move(result.vertex.output), std::move(result.fragment.output)};
}

std::unique_ptr<GlProgram> use_program(const ProgramText& text) {
  test_context();
  const std::vector<AttributeBinding> bindings{{"corner", 0}};
  auto program = std::make_unique<GlProgram>(text.vertex, text.fragment, bindings);
  REQUIRE_MESSAGE(program->linked(), program->log(), text.vertex, text.fragment);
  glUseProgram(program->id());
  return program;
}

Columns::Columns(int count) : corners_(GL_ARRAY_BUFFER, corners_of_columns(count)) {
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
}

Pixel draw_pixel() {
  const GlFramebuffer framebuffer(1, 1);
  const Columns columns(1);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  return framebuffer.read()[0];
}

std::string plain_vertex_shader(int version) {
  return std::string(version == 100 ? "attribute" : "#version 300 es\nin") +
         " vec4 corner;\nvoid main() { gl_Position = corner; }\n";
}

}  // namespace esslc::test
