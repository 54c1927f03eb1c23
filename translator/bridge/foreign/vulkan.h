#pragma once

#include <optional>

#include "translator/bridge/foreign/rewrite.h"

namespace esslc::foreign {

inline constexpr int oldest_for_spirv = 140;

// Finds a token that no OpenGL driver takes. glslang lets some of these pass, such as `set = 0`.
std::optional<std::size_t> find_vulkan_syntax(const Shader& shader);

// Whether it is one of the names that the old look-ups have had since GLSL 1.30.
bool is_modern_lookup(std::string_view name);

// Turns OpenGL's GLSL into what glslang can make SPIR-V of.
//
//   #version 120                         =>   #version 140
//   gl_FragColor = texture2D(map, uv);   =>   esslc_FragColor = texture(map, uv);
void port_to_vulkan(Rewrite& rewrite);

}  // namespace esslc::foreign
