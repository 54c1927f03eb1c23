#pragma once

// What SPIR-V, HLSL, MSL and WGSL output adds to a shader's interface, from any version of GLSL.

#include <string_view>

namespace esslc {

inline constexpr std::string_view loose_block_name = "esslc_Uniforms";
inline constexpr std::string_view draw_buffer_name = "esslc_Draw";

inline constexpr std::string_view state_buffer_name = "esslc_Samplers";
inline constexpr std::string_view state_array_name = "esslc_States";
inline constexpr std::string_view state_duty =
    "Set it to the sampler's TEXTURE_WRAP_S, TEXTURE_WRAP_T, TEXTURE_WRAP_R and "
    "TEXTURE_MIN_FILTER, as WebGL numbers them.";

inline constexpr std::string_view height_name = "esslc_FramebufferHeight";
inline constexpr std::string_view height_duty = "Set it to the framebuffer's height in pixels.";

inline constexpr std::string_view first_vertex_name = "esslc_FirstVertex";
inline constexpr std::string_view first_vertex_duty =
    "Before each draw, put its first vertex in the buffer, or its base vertex if it is indexed.";

inline constexpr std::string_view first_instance_name = "esslc_FirstInstance";
inline constexpr std::string_view first_instance_duty =
    "Before each draw, put its first instance in the buffer.";

}  // namespace esslc
