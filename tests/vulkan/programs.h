#pragma once

#include <string>

#include <esslc/compiler.h>

namespace esslc::test {

struct ProgramText {
  std::string vertex;
  std::string fragment;
};

// The text of a file in tests/vulkan/shaders.
std::string shader_text(const std::string& name);

// NAME.vert and NAME.frag from there. For one that is missing, the plain one stands in.
ProgramText program_named(const std::string& name);

// With reflection, and with the bridge if the build has one. Throws std::runtime_error with the
// diagnostics if there is an error.
ProgramResult translate_program(const ProgramText& text, Options options);

inline ProgramResult translate_named(const std::string& name, const Options& options) {
  return translate_program(program_named(name), options);
}

}  // namespace esslc::test
