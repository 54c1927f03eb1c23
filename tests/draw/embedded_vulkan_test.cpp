// The esslc_vk functions of an embedded header, on lavapipe under the validation layer.
#include <doctest/doctest.h>

#include "tests/vulkan/device.h"

// After Vulkan's own header, these have the esslc_vk functions too.
#include "fed_spirv.h"
#include "pushed_spirv.h"

extern "C" VkFormat first_format_from_c();

namespace esslc::test {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

// A texel whose red is `red` of 255.
VkImageView one_texel(VulkanScope& scope, float red) {
  const VulkanScope::Image image =
      scope.image(VK_IMAGE_VIEW_TYPE_2D, VK_FORMAT_R8G8B8A8_UNORM, {1, 1, 1},
                  VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  scope.device().run([&](VkCommandBuffer commands) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .image = image.handle,
                                       .subresourceRange = image.whole};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    const VkClearColorValue colour{{red / 255}};
    vkCmdClearColorImage(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, &colour, 1, &image.whole);
  });
  return image.view;
}

void fill_sets(VulkanScope& scope, const esslc_vk_sets& sets) {
  const pushed_spirv_tiles_uniforms_t loose[] = {{.tint = {1, 0, 0.5F}}};
  // Draw 0 covers the first column of two, and draw 1 the second.
  const pushed_spirv_tiles_block_Board_t board[] = {
      {.place = {{1, 0, 1}, {0, 1, 0}}, .tiles = {{.is_lit = 0}, {1, {{9}, {0.4F}}}}}};
  CHECK(esslc_vk_set_buffer(&sets, "esslc_Uniforms", scope.buffer_of(loose), 0, sizeof loose));
  CHECK(esslc_vk_set_buffer(&sets, "Board", scope.buffer_of(board), 0, sizeof board));
  VkSampler sampler =
      scope.make(vkCreateSampler, vkDestroySampler, {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO});
  const auto set_image = [&](const char* name, float red) {
    return esslc_vk_set_image(&sets, name, sampler, one_texel(scope, red), VK_IMAGE_LAYOUT_GENERAL);
  };
  CHECK(set_image("maps[0]", 10));
  CHECK(set_image("maps[1]", 20));
  CHECK_FALSE(set_image("maps[2]", 0));
  CHECK_FALSE(set_image("Board", 0));
}

void check_tiles(const esslc_program& tiles) {
  // It is never destroyed: the validation layer's own statics may be gone by then.
  static auto& device = *new VulkanDevice({}, Validation::on);
  VulkanScope scope(device);
  VulkanCanvas canvas(scope, 2);
  esslc_vk_program program;
  require_success(esslc_vk_create_program(device.handle(), &tiles, &program));
  esslc_vk_pipeline_state state;
  REQUIRE(esslc_vk_describe_pipeline(&program, canvas.pass(), &state));
  state.rasterization.cullMode = VK_CULL_MODE_BACK_BIT;
  VkPipeline pipeline = VK_NULL_HANDLE;
  require_success(
      vkCreateGraphicsPipelines(device.handle(), {}, 1, &state.info, nullptr, &pipeline));
  scope.adopt(pipeline, vkDestroyPipeline);
  esslc_vk_sets sets;
  require_success(esslc_vk_create_sets(&program, &sets));
  fill_sets(scope, sets);

  // Counter-clockwise in WebGL. Only the last vertex has a mark.
  constexpr float triangle[3][4] = {{0, -1, 0, 0}, {0, 9, 0, 0}, {-1.2F, -1, 0.2F, 1}};
  VkBuffer vertices = scope.buffer_of(triangle);
  VkBuffer ids = scope.buffer_of(std::array{0, 1});
  const auto pixels = canvas.draw([&](VkCommandBuffer commands) {
    const VkViewport viewport{0, 0, 2, 2, 0, 1};
    const VkRect2D scissor{{}, {2, 2}};
    const VkDeviceSize start = 0;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &scissor);
    esslc_vk_bind_sets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, &sets);
    vkCmdBindVertexBuffers(commands, tiles.reflection.attributes->location, 1, &vertices, &start);
    for (const std::int32_t id : {0, 1}) {
      const VkDeviceSize offset = sizeof id * id;
      const std::uint32_t location = tiles.reflection.draw_parameters->location;
      if (location != ESSLC_NONE) vkCmdBindVertexBuffers(commands, location, 1, &ids, &offset);
      esslc_vk_push_draw(commands, &program, id, 0, 0);
      vkCmdDraw(commands, 3, 2, 0, 0);
    }
  });
  esslc_vk_destroy_sets(&sets);
  esslc_vk_destroy_program(&program);
  CHECK(device.take_complaints() == "");
  CHECK(pixels[0] == Rgba{51, 255, 51, 10});
  CHECK(pixels[1] == Rgba{102, 0, 51, 20});
}

TEST_CASE("a descriptor is all that a Vulkan draw needs") {
  SUBCASE("with the draw ID as a push constant") { check_tiles(pushed_spirv_tiles_program); }
  SUBCASE("as an attribute, and with a gap among the sets") {
    check_tiles(fed_spirv_tiles_program);
  }
}

TEST_CASE("a device gets the features that its programs need, and no more") {
  esslc_vk_features all;
  esslc_vk_init_features(&all);
  std::array wanted = {ESSLC_FEATURE_SHADER_CLIP_DISTANCE, ESSLC_FEATURE_SHADER_DRAW_PARAMETERS};
  const esslc_pipeline_state needs{.device_feature_count = wanted.size(),
                                   .features = wanted.data()};
  const esslc_program other{.target = ESSLC_TARGET_SPIRV, .reflection = {.pipeline = &needs}};
  CHECK(esslc_vk_add_features(&all, &other));
  CHECK((all.core.features.shaderClipDistance && all.draw_parameters.shaderDrawParameters));
  CHECK((!all.core.features.shaderCullDistance && !all.multiview.multiview));
  CHECK(all.draw_parameters.pNext == nullptr);

  CHECK(esslc_vk_add_features(&all, &pushed_spirv_tiles_program));  // it has flat varyings
  CHECK(all.provoking_vertex.provokingVertexLast);
  CHECK(all.draw_parameters.pNext == &all.provoking_vertex);

  wanted[0] = ESSLC_FEATURE_BUFFER_DEVICE_ADDRESS;
  CHECK_FALSE(esslc_vk_add_features(&all, &other));
}

TEST_CASE("the functions are C") { CHECK(first_format_from_c() == VK_FORMAT_R32G32_SFLOAT); }

TEST_CASE("a variant that was not built is refused") {
  esslc_vk_program program;
  CHECK(esslc_vk_create_program({}, nullptr, &program) == VK_ERROR_INITIALIZATION_FAILED);
}

}  // namespace
}  // namespace esslc::test
