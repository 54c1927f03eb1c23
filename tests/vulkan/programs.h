#pragma once

#include <string>
#include <string_view>

#include <esslc/compiler.h>

namespace esslc::test {

// The text of a file in tests/vulkan/shaders.
std::string shader_text(const std::string& name);

// With reflection, and with the bridge if the build has one. Throws std::runtime_error with the
// diagnostics if there is an error.
ProgramResult translate_program(std::string_view vertex, std::string_view fragment,
                                Options options);

// NAME.vert and NAME.frag of tests/vulkan/shaders. For one that is missing, the plain one stands
// in.
ProgramResult translate_named(const std::string& name, const Options& options);

}  // namespace esslc::test
