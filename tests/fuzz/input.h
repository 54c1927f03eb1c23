#pragma once

#include <string_view>

#include <esslc/compiler.h>

namespace esslc::test {

// Ends a vertex shader and starts the fragment shader that is linked with it.
inline constexpr char stage_separator = '\v';
// What follows this is the text of the prelude and of every include.
inline constexpr char file_separator = '\f';

struct InputResult {
  Target target;
  StagesResult program;
};

// Translates a shader or a program, with options that the input's length picks. Throws
// std::logic_error if the library breaks one of its promises.
InputResult run_input(std::string_view input);

}  // namespace esslc::test
