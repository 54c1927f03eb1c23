#pragma once

#include <cstdint>
#include <string>

namespace esslc::test {

// A fragment shader that mixes the uniform `one` into a colour, in the shapes that the minifier
// rewrites: small functions, short-lived variables, copies, constants, branches and early exits.
// Its arithmetic is exact. Version 100 keeps to WebGL 1.
std::string generate_program(std::uint32_t seed, int version);

}  // namespace esslc::test
