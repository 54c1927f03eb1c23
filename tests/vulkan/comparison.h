#pragma once

#include <string>

#include "tests/vulkan/programs.h"
#include "tests/vulkan/scene.h"

namespace esslc::test {

// Draws a program with OpenGL, and checks other targets' pictures against that.
class Comparison {
 public:
  explicit Comparison(ProgramText text, Scene scene = {});
  // Of the program of that name in tests/vulkan/shaders.
  explicit Comparison(const std::string& name, Scene scene = {})
      : Comparison(program_named(name), std::move(scene)) {}

  // The other targets get this program, which must draw the same.
  Comparison& written_as(ProgramText text) {
    text_ = std::move(text);
    return *this;
  }

  const Comparison& on(Target target, Options options = {}) const;
  const Comparison& on_both(const Options& options = {}) const {
    return on(Target::spirv, options).on(Target::hlsl, options);
  }

 private:
  ProgramText text_;
  Scene scene_;
  Picture expected_;
};

}  // namespace esslc::test
