#pragma once

#include <cstdint>
#include <string>

#include <esslc/enums.h>

namespace esslc::test {

// Where the registers t0 and s0 lie among the bindings. Register b0 is binding 0.
inline constexpr std::uint32_t first_texture_binding = 100;
inline constexpr std::uint32_t first_sampler_binding = 200;

// SPIR-V from glslang's HLSL front end, in which the attribute TEXCOORDn has location n. Throws
// std::runtime_error with its messages.
std::string compile_hlsl(const std::string& text, Stage stage);

}  // namespace esslc::test
