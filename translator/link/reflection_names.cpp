#include <esslc/reflection.h>

#include "translator/base/ids.h"

namespace esslc {

std::string_view name_of(DrawParameter::Source source) {
  static constexpr std::string_view names[] = {
      "native",        "uniform",         "native_plus_uniform", "attribute",
      "push_constant", "constant_buffer", "native_or_uniform",
  };
  return names[index_of(source)];
}

std::string_view name_of(PipelineState::FrontFace face) {
  return face == PipelineState::FrontFace::clockwise ? "clockwise" : "counter_clockwise";
}

std::string_view name_of(LayoutEntry::Kind kind) {
  static constexpr std::string_view names[] = {"buffer", "texture", "sampler"};
  return names[index_of(kind)];
}

std::string_view name_of(ScalarType type) {
  static constexpr std::string_view names[] = {"none",    "boolean", "int32", "uint32", "float32",
                                               "float16", "float64", "int8",  "uint8",  "int16",
                                               "uint16",  "int64",   "uint64"};
  return names[index_of(type)];
}

std::string_view name_of(TextureShape shape) {
  static constexpr std::string_view names[] = {"none", "line",      "flat",  "volume",
                                               "cube", "rectangle", "buffer"};
  return names[index_of(shape)];
}

std::string_view name_of(DataType::Kind kind) {
  static constexpr std::string_view names[] = {"value",
                                               "sampler",
                                               "texture",
                                               "sampler_state",
                                               "image",
                                               "subpass_input",
                                               "acceleration_structure",
                                               "other"};
  return names[index_of(kind)];
}

std::string_view name_of(Duty duty) {
  static constexpr std::string_view names[] = {
      "none",          "depth_range_near",   "depth_range_far", "depth_range_diff", "sample_count",
      "view_index",    "framebuffer_height", "sampler_state",   "draw_index",       "base_vertex",
      "base_instance", "first_vertex",       "first_instance"};
  return names[index_of(duty)];
}

std::string_view name_of(DescriptorKind kind) {
  static constexpr std::string_view names[] = {"sampler",
                                               "combined_image_sampler",
                                               "sampled_image",
                                               "storage_image",
                                               "uniform_texel_buffer",
                                               "storage_texel_buffer",
                                               "uniform_buffer",
                                               "storage_buffer",
                                               "input_attachment",
                                               "acceleration_structure"};
  return names[index_of(kind)];
}

std::string_view name_of(DeviceFeature feature) {
  static constexpr std::string_view names[] = {"bufferDeviceAddress",
                                               "clip-distances",
                                               "dual-source-blending",
                                               "dualSrcBlend",
                                               "geometryShader",
                                               "imageCubeArray",
                                               "largePoints",
                                               "multiViewport",
                                               "multiview",
                                               "runtimeDescriptorArray",
                                               "sampleRateShading",
                                               "shaderBufferInt64Atomics",
                                               "shaderClipDistance",
                                               "shaderCullDistance",
                                               "shaderDrawParameters",
                                               "shaderFloat16",
                                               "shaderFloat64",
                                               "shaderImageGatherExtended",
                                               "shaderInputAttachmentArrayDynamicIndexing",
                                               "shaderInputAttachmentArrayNonUniformIndexing",
                                               "shaderInt16",
                                               "shaderInt64",
                                               "shaderInt8",
                                               "shaderOutputLayer",
                                               "shaderOutputViewportIndex",
                                               "shaderResourceMinLod",
                                               "shaderResourceResidency",
                                               "shaderSampledImageArrayDynamicIndexing",
                                               "shaderSampledImageArrayNonUniformIndexing",
                                               "shaderStorageBufferArrayDynamicIndexing",
                                               "shaderStorageBufferArrayNonUniformIndexing",
                                               "shaderStorageImageArrayDynamicIndexing",
                                               "shaderStorageImageArrayNonUniformIndexing",
                                               "shaderStorageImageMultisample",
                                               "shaderStorageImageReadWithoutFormat",
                                               "shaderStorageImageWriteWithoutFormat",
                                               "shaderStorageTexelBufferArrayDynamicIndexing",
                                               "shaderStorageTexelBufferArrayNonUniformIndexing",
                                               "shaderTessellationAndGeometryPointSize",
                                               "shaderUniformBufferArrayDynamicIndexing",
                                               "shaderUniformBufferArrayNonUniformIndexing",
                                               "shaderUniformTexelBufferArrayDynamicIndexing",
                                               "shaderUniformTexelBufferArrayNonUniformIndexing",
                                               "storageBuffer16BitAccess",
                                               "storageBuffer8BitAccess",
                                               "storageInputOutput16",
                                               "storagePushConstant16",
                                               "storagePushConstant8",
                                               "tessellationShader",
                                               "uniformAndStorageBuffer16BitAccess",
                                               "uniformAndStorageBuffer8BitAccess",
                                               "variablePointers",
                                               "variablePointersStorageBuffer",
                                               "vulkanMemoryModel",
                                               "vulkanMemoryModelDeviceScope"};
  return names[index_of(feature)];
}

}  // namespace esslc
