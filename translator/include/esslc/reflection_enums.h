#pragma once

// What a reflection also says in words, in the form that a `switch` takes.

#include <cstdint>
#include <string_view>

#include <esslc/export.h>

namespace esslc {

enum class ScalarType : std::uint8_t {
  none,
  boolean,  // four bytes in a block
  int32,
  uint32,
  float32,
  // Only other versions of GLSL have the rest.
  float16,
  float64,
  int8,
  uint8,
  int16,
  uint16,
  int64,
  uint64,
};

enum class TextureShape : std::uint8_t { none, line, flat, volume, cube, rectangle, buffer };

// A variable's type, or that of an array's elements.
struct DataType {
  enum class Kind : std::uint8_t {
    value,    // a scalar, a vector or a matrix
    sampler,  // sampler2D: a texture with its sampling state
    // Only other versions of GLSL have the rest.
    texture,        // texture2D
    sampler_state,  // sampler
    image,          // image2D
    subpass_input,
    acceleration_structure,
    other,  // such as a buffer reference
  };

  Kind kind = Kind::other;
  ScalarType scalar = ScalarType::none;  // of a value's components, or of a texel's
  std::uint8_t columns = 1;              // mat2x3 has 2 columns and 3 rows, and vec3 has 3 rows
  std::uint8_t rows = 1;
  TextureShape shape = TextureShape::none;  // `line` is 1D, `flat` is 2D and `volume` is 3D
  bool is_layered = false;                  // sampler2DArray
  bool is_shadow = false;
  bool is_multisampled = false;

  bool operator==(const DataType&) const = default;
};

// The value that belongs in a uniform which the output adds, or in a draw parameter.
enum class Duty : std::uint8_t {
  none,
  depth_range_near,
  depth_range_far,
  depth_range_diff,  // far - near
  sample_count,
  view_index,
  framebuffer_height,  // in pixels
  sampler_state,       // TEXTURE_WRAP_S, _T, _R and TEXTURE_MIN_FILTER, as WebGL numbers them
  draw_index,
  base_vertex,  // 0 in a draw without indices
  base_instance,
  first_vertex,  // the base vertex in a draw with indices
  first_instance,
};

// The first eight have the numbers of VkDescriptorType.
enum class DescriptorKind : std::uint8_t {
  sampler,
  combined_image_sampler,  // in HLSL and MSL, a texture and a sampler with the same slot
  sampled_image,
  storage_image,
  uniform_texel_buffer,
  storage_texel_buffer,
  uniform_buffer,
  storage_buffer,
  input_attachment,
  acceleration_structure,
};

// An optional feature of a Vulkan or WebGPU device.
enum class DeviceFeature : std::uint8_t {
  buffer_device_address,
  webgpu_clip_distances,
  webgpu_dual_source_blending,
  dual_src_blend,
  geometry_shader,
  image_cube_array,
  large_points,
  multi_viewport,
  multiview,
  runtime_descriptor_array,
  sample_rate_shading,
  shader_buffer_int64_atomics,
  shader_clip_distance,
  shader_cull_distance,
  shader_draw_parameters,
  shader_float16,
  shader_float64,
  shader_image_gather_extended,
  shader_input_attachment_array_dynamic_indexing,
  shader_input_attachment_array_non_uniform_indexing,
  shader_int16,
  shader_int64,
  shader_int8,
  shader_output_layer,
  shader_output_viewport_index,
  shader_resource_min_lod,
  shader_resource_residency,
  shader_sampled_image_array_dynamic_indexing,
  shader_sampled_image_array_non_uniform_indexing,
  shader_storage_buffer_array_dynamic_indexing,
  shader_storage_buffer_array_non_uniform_indexing,
  shader_storage_image_array_dynamic_indexing,
  shader_storage_image_array_non_uniform_indexing,
  shader_storage_image_multisample,
  shader_storage_image_read_without_format,
  shader_storage_image_write_without_format,
  shader_storage_texel_buffer_array_dynamic_indexing,
  shader_storage_texel_buffer_array_non_uniform_indexing,
  shader_tessellation_and_geometry_point_size,
  shader_uniform_buffer_array_dynamic_indexing,
  shader_uniform_buffer_array_non_uniform_indexing,
  shader_uniform_texel_buffer_array_dynamic_indexing,
  shader_uniform_texel_buffer_array_non_uniform_indexing,
  storage_buffer_16bit_access,
  storage_buffer_8bit_access,
  storage_input_output16,
  storage_push_constant16,
  storage_push_constant8,
  tessellation_shader,
  uniform_and_storage_buffer_16bit_access,
  uniform_and_storage_buffer_8bit_access,
  variable_pointers,
  variable_pointers_storage_buffer,
  vulkan_memory_model,
  vulkan_memory_model_device_scope,
};

// The enumerator's own spelling: "float32", "uniform_buffer".
ESSLC_API std::string_view name_of(ScalarType type);
ESSLC_API std::string_view name_of(TextureShape shape);
ESSLC_API std::string_view name_of(DataType::Kind kind);
ESSLC_API std::string_view name_of(Duty duty);
ESSLC_API std::string_view name_of(DescriptorKind kind);
// The API's spelling: "shaderDrawParameters", "clip-distances".
ESSLC_API std::string_view name_of(DeviceFeature feature);

}  // namespace esslc
