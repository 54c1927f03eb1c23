#include "translator/link/device_features.h"

#include <algorithm>

namespace esslc::link {
namespace {

struct FeatureRow {
  std::uint32_t capability;
  std::string_view feature;
};

// The capabilities that need an optional feature of Vulkan 1.2 or earlier.
constexpr FeatureRow feature_rows[] = {
    {2, "geometryShader"},                                // Geometry
    {3, "tessellationShader"},                            // Tessellation
    {9, "shaderFloat16"},                                 // Float16
    {10, "shaderFloat64"},                                // Float64
    {11, "shaderInt64"},                                  // Int64
    {12, "shaderBufferInt64Atomics"},                     // Int64Atomics
    {22, "shaderInt16"},                                  // Int16
    {23, "shaderTessellationAndGeometryPointSize"},       // TessellationPointSize
    {24, "shaderTessellationAndGeometryPointSize"},       // GeometryPointSize
    {25, "shaderImageGatherExtended"},                    // ImageGatherExtended
    {27, "shaderStorageImageMultisample"},                // StorageImageMultisample
    {28, "shaderUniformBufferArrayDynamicIndexing"},      // UniformBufferArrayDynamicIndexing
    {29, "shaderSampledImageArrayDynamicIndexing"},       // SampledImageArrayDynamicIndexing
    {30, "shaderStorageBufferArrayDynamicIndexing"},      // StorageBufferArrayDynamicIndexing
    {31, "shaderStorageImageArrayDynamicIndexing"},       // StorageImageArrayDynamicIndexing
    {32, "shaderClipDistance"},                           // ClipDistance
    {33, "shaderCullDistance"},                           // CullDistance
    {34, "imageCubeArray"},                               // ImageCubeArray
    {35, "sampleRateShading"},                            // SampleRateShading
    {39, "shaderInt8"},                                   // Int8
    {41, "shaderResourceResidency"},                      // SparseResidency
    {42, "shaderResourceMinLod"},                         // MinLod
    {45, "imageCubeArray"},                               // SampledCubeArray
    {48, "shaderStorageImageMultisample"},                // ImageMSArray
    {52, "sampleRateShading"},                            // InterpolationFunction
    {55, "shaderStorageImageReadWithoutFormat"},          // StorageImageReadWithoutFormat
    {56, "shaderStorageImageWriteWithoutFormat"},         // StorageImageWriteWithoutFormat
    {57, "multiViewport"},                                // MultiViewport
    {69, "shaderOutputLayer"},                            // ShaderLayer
    {70, "shaderOutputViewportIndex"},                    // ShaderViewportIndex
    {4427, "shaderDrawParameters"},                       // DrawParameters
    {4433, "storageBuffer16BitAccess"},                   // StorageBuffer16BitAccess
    {4434, "uniformAndStorageBuffer16BitAccess"},         // UniformAndStorageBuffer16BitAccess
    {4435, "storagePushConstant16"},                      // StoragePushConstant16
    {4436, "storageInputOutput16"},                       // StorageInputOutput16
    {4439, "multiview"},                                  // MultiView
    {4441, "variablePointersStorageBuffer"},              // VariablePointersStorageBuffer
    {4442, "variablePointers"},                           // VariablePointers
    {4448, "storageBuffer8BitAccess"},                    // StorageBuffer8BitAccess
    {4449, "uniformAndStorageBuffer8BitAccess"},          // UniformAndStorageBuffer8BitAccess
    {4450, "storagePushConstant8"},                       // StoragePushConstant8
    {5302, "runtimeDescriptorArray"},                     // RuntimeDescriptorArray
    {5303, "shaderInputAttachmentArrayDynamicIndexing"},  // InputAttachmentArrayDynamicIndexing
    {5304,
     "shaderUniformTexelBufferArrayDynamicIndexing"},  // UniformTexelBufferArrayDynamicIndexing
    {5305,
     "shaderStorageTexelBufferArrayDynamicIndexing"},      // StorageTexelBufferArrayDynamicIndexing
    {5306, "shaderUniformBufferArrayNonUniformIndexing"},  // UniformBufferArrayNonUniformIndexing
    {5307, "shaderSampledImageArrayNonUniformIndexing"},   // SampledImageArrayNonUniformIndexing
    {5308, "shaderStorageBufferArrayNonUniformIndexing"},  // StorageBufferArrayNonUniformIndexing
    {5309, "shaderStorageImageArrayNonUniformIndexing"},   // StorageImageArrayNonUniformIndexing
    {5310,
     "shaderInputAttachmentArrayNonUniformIndexing"},  // InputAttachmentArrayNonUniformIndexing
    {5311,
     "shaderUniformTexelBufferArrayNonUniformIndexing"},  // UniformTexelBufferArrayNonUniformIndexing
    {5312,
     "shaderStorageTexelBufferArrayNonUniformIndexing"},  // StorageTexelBufferArrayNonUniformIndexing
    {5345, "vulkanMemoryModel"},                          // VulkanMemoryModel
    {5346, "vulkanMemoryModelDeviceScope"},               // VulkanMemoryModelDeviceScope
    {5347, "bufferDeviceAddress"},                        // PhysicalStorageBufferAddresses
};

}  // namespace

void add_device_feature(PipelineState& state, std::string_view feature) {
  std::vector<std::string>& features = state.device_features;
  const auto next = std::lower_bound(features.begin(), features.end(), feature);
  if (next == features.end() || *next != feature) features.emplace(next, feature);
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
