#pragma once

#include "translator/foreign/rewrite.h"

namespace esslc::foreign {

// Whether it has something that only Vulkan GLSL has. No line of a shader says which it is.
bool has_vulkan_syntax(const Shader& shader);

// Turns OpenGL's GLSL into what glslang can make SPIR-V of.
//
//   #version 120                         =>   #version 140
//   gl_FragColor = texture2D(map, uv);   =>   esslc_FragColor = texture(map, uv);
void port_to_vulkan(Rewrite& rewrite);

}  // namespace esslc::foreign
