#include "translator/link/device_features.h"

#include <algorithm>

namespace esslc::link {
namespace {

struct FeatureRow {
  std::uint32_t capability;
  DeviceFeature feature;
};

// The capabilities that need an optional feature of Vulkan 1.2 or earlier. A comment names
// the capability where the feature has another name.
constexpr FeatureRow feature_rows[] = {
    {2, DeviceFeature::geometry_shader},      // Geometry
    {3, DeviceFeature::tessellation_shader},  // Tessellation
    {9, DeviceFeature::shader_float16},
    {10, DeviceFeature::shader_float64},
    {11, DeviceFeature::shader_int64},
    {12, DeviceFeature::shader_buffer_int64_atomics},  // Int64Atomics
    {22, DeviceFeature::shader_int16},
    {23, DeviceFeature::shader_tessellation_and_geometry_point_size},  // TessellationPointSize
    {24, DeviceFeature::shader_tessellation_and_geometry_point_size},  // GeometryPointSize
    {25, DeviceFeature::shader_image_gather_extended},
    {27, DeviceFeature::shader_storage_image_multisample},
    {28, DeviceFeature::shader_uniform_buffer_array_dynamic_indexing},
    {29, DeviceFeature::shader_sampled_image_array_dynamic_indexing},
    {30, DeviceFeature::shader_storage_buffer_array_dynamic_indexing},
    {31, DeviceFeature::shader_storage_image_array_dynamic_indexing},
    {32, DeviceFeature::shader_clip_distance},
    {33, DeviceFeature::shader_cull_distance},
    {34, DeviceFeature::image_cube_array},
    {35, DeviceFeature::sample_rate_shading},
    {39, DeviceFeature::shader_int8},
    {41, DeviceFeature::shader_resource_residency},         // SparseResidency
    {42, DeviceFeature::shader_resource_min_lod},           // MinLod
    {45, DeviceFeature::image_cube_array},                  // SampledCubeArray
    {48, DeviceFeature::shader_storage_image_multisample},  // ImageMSArray
    {52, DeviceFeature::sample_rate_shading},               // InterpolationFunction
    {55, DeviceFeature::shader_storage_image_read_without_format},
    {56, DeviceFeature::shader_storage_image_write_without_format},
    {57, DeviceFeature::multi_viewport},
    {69, DeviceFeature::shader_output_layer},           // ShaderLayer
    {70, DeviceFeature::shader_output_viewport_index},  // ShaderViewportIndex
    {4427, DeviceFeature::shader_draw_parameters},
    {4433, DeviceFeature::storage_buffer_16bit_access},
    {4434, DeviceFeature::uniform_and_storage_buffer_16bit_access},
    {4435, DeviceFeature::storage_push_constant16},
    {4436, DeviceFeature::storage_input_output16},
    {4439, DeviceFeature::multiview},
    {4441, DeviceFeature::variable_pointers_storage_buffer},
    {4442, DeviceFeature::variable_pointers},
    {4448, DeviceFeature::storage_buffer_8bit_access},
    {4449, DeviceFeature::uniform_and_storage_buffer_8bit_access},
    {4450, DeviceFeature::storage_push_constant8},
    {5302, DeviceFeature::runtime_descriptor_array},
    {5303, DeviceFeature::shader_input_attachment_array_dynamic_indexing},
    {5304, DeviceFeature::shader_uniform_texel_buffer_array_dynamic_indexing},
    {5305, DeviceFeature::shader_storage_texel_buffer_array_dynamic_indexing},
    {5306, DeviceFeature::shader_uniform_buffer_array_non_uniform_indexing},
    {5307, DeviceFeature::shader_sampled_image_array_non_uniform_indexing},
    {5308, DeviceFeature::shader_storage_buffer_array_non_uniform_indexing},
    {5309, DeviceFeature::shader_storage_image_array_non_uniform_indexing},
    {5310, DeviceFeature::shader_input_attachment_array_non_uniform_indexing},
    {5311, DeviceFeature::shader_uniform_texel_buffer_array_non_uniform_indexing},
    {5312, DeviceFeature::shader_storage_texel_buffer_array_non_uniform_indexing},
    {5345, DeviceFeature::vulkan_memory_model},
    {5346, DeviceFeature::vulkan_memory_model_device_scope},
    {5347, DeviceFeature::buffer_device_address},  // PhysicalStorageBufferAddresses
};

}  // namespace

void add_device_feature(PipelineState& state, DeviceFeature feature) {
  std::vector<std::string>& names = state.device_features;
  const auto next = std::lower_bound(names.begin(), names.end(), name_of(feature));
  if (next != names.end() && *next == name_of(feature)) return;
  state.features.insert(state.features.begin() + (next - names.begin()), feature);
  names.emplace(next, name_of(feature));
}

void add_device_features(PipelineState& state, std::span<const std::uint32_t> spirv) {
  // A module's first instructions are its OpCapability ones, of two words each.
  constexpr std::size_t header_words = 5;
  constexpr std::uint32_t op_capability = 2U << 16U | 17U;
  for (std::size_t i = header_words; i + 1 < spirv.size() && spirv[i] == op_capability; i += 2) {
    const auto* row = std::ranges::find(feature_rows, spirv[i + 1], &FeatureRow::capability);
    if (row != std::end(feature_rows)) add_device_feature(state, row->feature);
  }
}

}  // namespace esslc::link
