// Draws 4,096 distinct meshes with one call, through a WebGL 2 shader that reads gl_DrawID.
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <string>

#include <esslc/draw.hpp>

#include "examples/renderer/garden.h"
#include "examples/renderer/picture.h"
#include "spires_glsl330.h"
#include "tests/support/gl_context.h"
#include "tests/support/gl_objects.h"

namespace example {
namespace {

using namespace esslc::test;

constexpr int meshes_in_a_row = 64;  // of the texture that holds their placements
constexpr int mesh_count = meshes_in_a_row * meshes_in_a_row;
constexpr int width = 2400;
constexpr int height = 1200;
constexpr Vec3 sky = {0.05F, 0.06F, 0.11F};

// Looks down on the disc from the front, in perspective. The matrix is by rows.
std::array<Vec4, 4> camera() {
  const float sine = std::sin(0.47F);
  const float cosine = std::cos(0.47F);
  const float distance = 2.9F;
  const float zoom = 5.0F;
  return {{{zoom * height / width, 0, 0, 0},
           {0, zoom * cosine, -zoom * sine, 0.38F},
           {0, -2.2F * sine, -2.2F * cosine, 1.3F},
           {0, -sine, -cosine, distance}}};
}

void upload_placements(const Garden& garden) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 4 * meshes_in_a_row, meshes_in_a_row, 0, GL_RGBA,
               GL_FLOAT, garden.placements.data());
}

esslc::draw::Result checked(esslc::draw::Result result) {
  if (!result) throw std::runtime_error(std::string(result.message));
  return result;
}

void render_to(const char* path) {
  const GlContext gl({GlApi::gl, 33});
  esslc::draw::Context context(GlContext::load);

  const GlProgram program(spires_glsl330_garden_vert, spires_glsl330_garden_frag);
  if (!program.linked()) throw std::runtime_error(program.log());
  checked(context.register_program(program.id(), spires_glsl330_garden_program.reflection));

  glClearColor(sky[0], sky[1], sky[2], 1);
  const GlFramebuffer framebuffer(width, height);
  const Garden garden = grow_garden(mesh_count);
  const GlBuffer indices(GL_ELEMENT_ARRAY_BUFFER, garden.indices);
  const GlBuffer positions(GL_ARRAY_BUFFER, garden.positions);
  glVertexAttribPointer(program.attribute("position"), 3, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(program.attribute("position"));
  upload_placements(garden);
  glUseProgram(program.id());
  glUniformMatrix4fv(program.uniform("camera"), 1, GL_TRUE, camera()[0].data());
  glUniform3fv(program.uniform("sky"), 1, sky.data());
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);

  const esslc::draw::Result drawn = checked(
      context.multi_draw_elements(GL_TRIANGLES, garden.counts, GL_UNSIGNED_INT, garden.offsets));

  save_png(path, framebuffer.read(), width, height);
  std::printf("Drew %d meshes (%zu triangles) in one call, by the %s path on %s, and saved %s.\n",
              mesh_count, garden.indices.size() / 3, std::string(name_of(drawn.path)).c_str(),
              gl.renderer().c_str(), path);
}

}  // namespace
}  // namespace example

int main(int count, char** arguments) try {
  if (count != 2 || arguments[1][0] == '-') {
    std::fputs("usage: esslc_example_renderer PICTURE.png\n", stderr);
    return 2;
  }
  example::render_to(arguments[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
