// Draws an unedited WebGL multi-draw program with Vulkan, and prints a row of the picture. All that
// depends on the shaders comes from the header that the build writes. device.h knows nothing of
// them: it has the device, buffers and render pass that any renderer has.

#include <cstdio>
#include <stdexcept>

#include "tests/vulkan/device.h"

// After Vulkan's own header, this one has the esslc_vk functions too.
#include "art_spirv.h"

namespace {

using namespace esslc::test;

constexpr std::uint32_t side = 16;
constexpr float corners[4][2] = {{-1, -1}, {-0.5F, -1}, {-1, 1}, {-0.5F, 1}};
constexpr art_spirv_stripes_uniforms_t uniforms[] = {
    {.spacing = 0.5F, .colours = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};

auto draw_stripes(VkDevice device, VulkanScope& scope, VulkanCanvas& canvas) {
  esslc_vk_program program;
  require_success(esslc_vk_create_program(device, &art_spirv_stripes_program, &program));

  esslc_vk_pipeline_state state;
  esslc_vk_describe_pipeline(&program, canvas.pass(), &state);
  state.input_assembly.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
  VkPipeline pipeline = VK_NULL_HANDLE;
  require_success(vkCreateGraphicsPipelines(device, {}, 1, &state.info, nullptr, &pipeline));

  esslc_vk_sets sets;
  require_success(esslc_vk_create_sets(&program, &sets));
  esslc_vk_set_buffer(&sets, "esslc_Uniforms", scope.buffer_of(uniforms), 0, sizeof uniforms);
  VkBuffer vertices = scope.buffer_of(corners);

  auto pixels = canvas.draw([&](VkCommandBuffer commands) {
    const VkViewport viewport{0, 0, side, side, 0, 1};
    const VkRect2D scissor{{}, {side, side}};
    const VkDeviceSize start = 0;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &scissor);
    esslc_vk_bind_sets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, &sets);
    vkCmdBindVertexBuffers(commands, art_spirv_stripes_attribute_corner_location, 1, &vertices,
                           &start);
    for (std::int32_t id = 0; id < 3; ++id) {  // multiDrawArraysWEBGL
      esslc_vk_push_draw(commands, &program, id, 0, 0);
      vkCmdDraw(commands, 4, 1, 0, 0);
    }
  });

  esslc_vk_destroy_sets(&sets);
  vkDestroyPipeline(device, pipeline, nullptr);
  esslc_vk_destroy_program(&program);
  return pixels;
}

}  // namespace

int main() try {
  const esslc_pipeline_state& needs = *art_spirv_stripes_program.reflection.pipeline;
  const std::vector<std::string> features(needs.device_features,
                                          needs.device_features + needs.device_feature_count);
  const VulkanDevice device(features, Validation::off);
  VulkanScope scope(device);
  VulkanCanvas canvas(scope, side);

  const auto pixels = draw_stripes(device.handle(), scope, canvas);
  for (const auto& [red, green, blue, alpha] : std::span(pixels).first(side)) {
    std::putchar(red != 0 ? 'r' : green != 0 ? 'g' : blue != 0 ? 'b' : '.');
  }
  std::putchar('\n');
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
