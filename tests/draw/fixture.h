#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <vector>

#include "tests/draw/scene.h"
#include "tests/support/skip.h"

namespace esslc::test {

// Gives each GPU test the shared scene and a fresh library context, and lets no GL error pass.
struct Fixture {
  Fixture() = default;
  ~Fixture() { CHECK(glGetError() == GL_NO_ERROR); }
  Fixture(const Fixture&) = delete;
  Fixture& operator=(const Fixture&) = delete;

  const Program& registered(DrawIdMode mode, Shader shader = Shader::essl100) {
    const Program& program = scene.program(shader, mode);
    REQUIRE(context.register_program(program.id(), program.reflection));
    return program;
  }

  // No preference, and each path that the driver has.
  std::vector<draw::Path> preferences() const {
    std::vector<draw::Path> paths = {draw::Path::none, draw::Path::loop};
    if (features.direct) paths.push_back(draw::Path::direct);
    if (features.indirect) paths.push_back(draw::Path::indirect);
    return paths;
  }

  // Calls `test(program, mode, preferred)` for every mode on every path.
  template <typename Test>
  void for_each_way(Shader shader, const Test& test) {
    for (const DrawIdMode mode : scene.modes()) {
      const Program& program = registered(mode, shader);
      for (const draw::Path preferred : preferences()) {
        INFO("--draw-id ", name_of(mode), ", preferring ", name_of(preferred));
        REQUIRE(context.prefer_path(preferred));
        test(program, mode, preferred);
      }
    }
  }

  // Draws with the arrays as they are. Checks the picture, and that GL's state has not changed.
  draw::Path check_draws(const GlProgram& program, const Draws& draws, const Picture& expected) {
    scene.canvas.start(program);
    const std::vector<GLint> state = scene.state();
    const draw::Result result = draws.issue(context);
    CHECK_MESSAGE(result, result.message);
    CHECK(scene.state() == state);
    CHECK(scene.canvas.picture().difference_from(expected) == "");
    return result.path;
  }

  Scene& scene = Scene::shared();
  const Features& features = scene.features;
  draw::Context context{GlContext::load};
};

}  // namespace esslc::test
