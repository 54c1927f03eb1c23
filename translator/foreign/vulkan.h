#pragma once

#include "translator/foreign/rewrite.h"

namespace esslc::foreign {

// Whether it has something that only Vulkan GLSL has. No line of a shader says which it is.
bool has_vulkan_syntax(const Shader& shader);

// False if it is too old to have been written for Vulkan, or a uniform plainly lacks a binding.
bool may_be_vulkan_as_it_stands(const Shader& shader);

// Vulkan GLSL is written in these. An older shader that happens to be valid there is OpenGL's.
inline bool has_version_for_vulkan(const Shader& shader) {
  return shader.is_es || shader.version >= 450;
}

// Turns OpenGL's GLSL into what glslang can make SPIR-V of.
//
//   #version 120                         =>   #version 140
//   gl_FragColor = texture2D(map, uv);   =>   esslc_FragColor = texture(map, uv);
void port_to_vulkan(Rewrite& rewrite);

}  // namespace esslc::foreign
