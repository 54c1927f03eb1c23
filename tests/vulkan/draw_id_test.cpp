// The two ways in which docs/vulkan.md feeds `--draw-id attribute`, and points without a size.

#include <doctest/doctest.h>

#include <numeric>

#include "tests/vulkan/programs.h"
#include "tests/vulkan/vulkan_renderer.h"

namespace esslc::test {
namespace {

constexpr std::uint32_t side = 4;
constexpr std::uint32_t id_location = 5;
constexpr std::array<std::uint32_t, side> instances_by_draw = {3, 0, 1, 4};

// Each instance is one point: its column is its number, and its row is its draw's first vertex.
const ProgramText point_per_instance = {
    R"(#version 300 es
#extension GL_ANGLE_multi_draw : require
out float id;
void main() {
  id = float(gl_DrawID + 1);
  gl_Position = vec4((vec2(gl_InstanceID, gl_VertexID) + 0.5) / 2.0 - 1.0, 0, 1);
})",
    R"(#version 300 es
precision highp float;
in float id;
out vec4 colour;
void main() { colour = vec4(id / 255.0); })"};

// The draw ID that each point got, row by row.
using Record = std::function<void(VkCommandBuffer, VulkanScope&)>;
std::string ids_drawn(std::uint32_t stride, const Record& record) {
  const ProgramResult program = translate_program(
      point_per_instance, {.target = Target::spirv,
                           .draw_id = DrawIdMode::attribute,
                           .attribute_locations = {{"esslc_DrawID", id_location}}});
  VulkanDevice& device = device_with(program.reflection.pipeline->device_features, Validation::on);
  VulkanScope scope(device);
  VulkanCanvas canvas(scope, side);
  VkPipeline pipeline = canvas.pipeline(
      {.spirv = {program.vertex.output, program.fragment.output},
       .layout = scope.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                            {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO}),
       .vertex_buffers = {{0, stride, VK_VERTEX_INPUT_RATE_INSTANCE}},
       .attributes = {{id_location, 0, VK_FORMAT_R32_SINT, 0}},
       .topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST});
  const Picture picture = canvas.draw([&](VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    record(commands, scope);
  });
  CHECK(device.take_complaints() == "");
  std::string ids;
  for (const auto& pixel : picture) {
    ids += pixel[0] == 0 ? '.' : static_cast<char>('0' + pixel[0] - 1);
  }
  return ids;
}

constexpr const char* each_instance_has_its_draw =
    "000."
    "...."
    "2..."
    "3333";

TEST_CASE("a command for each draw binds its ID with no stride (needs shaderDrawParameters)") {
  if (skips_drawing(translate_program(point_per_instance, {.target = Target::spirv}), Target::spirv,
                    Validation::on)) {
    return;
  }
  const auto record = [](VkCommandBuffer commands, VulkanScope& scope) {
    std::array<std::int32_t, side> ids{};
    std::iota(ids.begin(), ids.end(), 0);
    VkBuffer buffer = scope.buffer_of(ids);
    for (std::uint32_t draw = 0; draw < side; ++draw) {
      const VkDeviceSize offset = sizeof ids[0] * draw;
      vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &offset);
      vkCmdDraw(commands, 1, instances_by_draw[draw], draw, 7);  // any first instance will do
    }
  };
  CHECK(ids_drawn(0, record) == each_instance_has_its_draw);
}

TEST_CASE("one indirect command reads an ID for each instance (needs shaderDrawParameters)") {
  if (skips_drawing(translate_program(point_per_instance, {.target = Target::spirv}), Target::spirv,
                    Validation::on)) {
    return;
  }
  const auto record = [](VkCommandBuffer commands, VulkanScope& scope) {
    std::vector<std::uint32_t> ids;
    std::vector<VkDrawIndirectCommand> draws;
    for (std::uint32_t draw = 0; draw < side; ++draw) {
      draws.push_back({1, instances_by_draw[draw], draw, static_cast<std::uint32_t>(ids.size())});
      ids.insert(ids.end(), instances_by_draw[draw], draw);
    }
    VkBuffer buffer = scope.buffer_of(ids);
    const VkDeviceSize offset = 0;
    vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &offset);
    vkCmdDrawIndirect(commands, scope.buffer_of(draws), 0, side, sizeof draws[0]);
  };
  CHECK(ids_drawn(4, record) == each_instance_has_its_draw);
}

}  // namespace
}  // namespace esslc::test
