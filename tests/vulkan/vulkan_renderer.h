#pragma once

#include <esslc/result.h>

#include "tests/vulkan/device.h"
#include "tests/vulkan/scene.h"

namespace esslc::test {

// The process's device that has just these features. Throws MissingFeature, and ends the process if
// there is no lavapipe.
VulkanDevice& device_with(const std::vector<std::string>& features, Validation validation);

// Whether the driver lacks a feature that the program needs. If so, the run shows as skipped.
[[nodiscard]] bool skips_drawing(const ProgramResult& program, Target target,
                                 Validation validation);

// Draws a translated program, and knows of it only what its reflection says. For HLSL it stands in
// for Direct3D: y is inverted, and as SV_VertexID here includes the first vertex, that constant is
// 0.
class VulkanRenderer {
 public:
  VulkanRenderer(const ProgramResult& program, Target target, Scene scene, Validation validation);

  // Throws std::runtime_error if the validation layer objects.
  Picture draw(const Values& values);

 private:
  struct Descriptor {
    std::uint32_t set;
    VkDescriptorSetLayoutBinding binding;
    VkDescriptorBufferInfo buffer{};
    std::vector<VkDescriptorImageInfo> images{};
  };

  void add_blocks();
  void add_textures(const Uniform& sampler);
  void add_draw_constants();
  void make_descriptor_sets();
  void add_attributes(PipelineParts& parts);
  void fill_blocks(Values values);
  void record_draws(VkCommandBuffer commands);
  void supply(VkCommandBuffer commands, std::uint32_t draw);
  std::uint32_t value_of(const DrawParameter& parameter, std::uint32_t draw) const;
  const DrawParameter* parameter_from(DrawParameter::Source source) const;

  Reflection reflection_;
  Scene scene_;
  bool is_direct3d_;
  VulkanDevice& device_;
  VulkanScope scope_{device_};
  VulkanCanvas canvas_{scope_, scene_.size};

  std::vector<Descriptor> descriptors_;
  std::vector<std::pair<const UniformBlock*, std::byte*>> blocks_;
  std::vector<VkDescriptorSet> sets_;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  std::vector<VkBuffer> vertex_buffers_;
  std::byte* constant_attributes_ = nullptr;
};

}  // namespace esslc::test
