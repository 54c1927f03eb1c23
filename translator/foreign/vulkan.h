#pragma once

#include <esslc/options.h>

#include "translator/foreign/glslang_job.h"
#include "translator/foreign/rewrite.h"

namespace esslc::foreign {

// Whether it has something that only Vulkan GLSL has. No line of a shader says which it is.
bool has_vulkan_syntax(const Shader& shader);

// Turns OpenGL's GLSL into what glslang can make SPIR-V of.
//
//   #version 120                         =>   #version 140
//   gl_FragColor = texture2D(map, uv);   =>   esslc_FragColor = texture(map, uv);
void port_to_vulkan(Rewrite& rewrite);

// Makes depth, Y and gl_InstanceID mean in the target what they mean in the shader's own API.
void correct_coordinates(Rewrite& rewrite, Api api, const Options& options);

}  // namespace esslc::foreign
