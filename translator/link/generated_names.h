#pragma once

// What SPIR-V, HLSL, MSL and WGSL output adds to a shader's interface, from any version of GLSL.

#include <string_view>

namespace esslc {

inline constexpr std::string_view loose_block_name = "esslc_Uniforms";
inline constexpr std::string_view draw_buffer_name = "esslc_Draw";

inline constexpr std::string_view state_buffer_name = "esslc_Samplers";
inline constexpr std::string_view state_array_name = "esslc_States";

inline constexpr std::string_view depth_range_name = "esslc_DepthRange";
inline constexpr std::string_view sample_count_name = "esslc_NumSamples";
inline constexpr std::string_view view_index_name = "esslc_ViewID";
inline constexpr std::string_view height_name = "esslc_FramebufferHeight";
inline constexpr std::string_view height_duty = "Set it to the framebuffer's height in pixels.";

inline constexpr std::string_view first_vertex_name = "esslc_FirstVertex";
inline constexpr std::string_view first_instance_name = "esslc_FirstInstance";

}  // namespace esslc
