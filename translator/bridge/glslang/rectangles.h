#pragma once

#include <cstdint>
#include <vector>

namespace esslc::foreign {

// Turns rectangle textures and images, which only OpenGL has, into 2D ones.
//
//   uniform sampler2DRect t;   =>   uniform sampler2D t;
//   texture(t, p)              =>   texture(t, p / vec2(textureSize(t, 0)))
//
// It works on SPIR-V, because the tokens do not tell a sampler's type.
void port_rectangles(std::vector<std::uint32_t>& words);

}  // namespace esslc::foreign
