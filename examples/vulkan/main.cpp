// Draws an unedited WebGL multi-draw program with Vulkan, and prints a row of the picture.
// Everything that the pipeline needs to know of the shaders comes from reflection. The helpers in
// device.h are ordinary Vulkan: a renderer has its own.

#include <cstdio>
#include <cstring>
#include <stdexcept>

#include <esslc/compiler.h>

#include "tests/vulkan/device.h"

namespace {

using esslc::test::VulkanScope;

constexpr char vertex_source[] = R"(#version 300 es
#extension GL_ANGLE_multi_draw : require
in vec2 corner;
uniform vec3 colours[3];
out vec3 colour;
void main() {
  colour = colours[gl_DrawID];
  gl_Position = vec4(corner + vec2(0.5 * float(gl_DrawID), 0.0), 0.0, 1.0);
})";

constexpr char fragment_source[] = R"(#version 300 es
precision mediump float;
in vec3 colour;
out vec4 pixel;
void main() { pixel = vec4(colour, 1.0); })";

constexpr float stripe[4][2] = {{-1, -1}, {-0.5F, -1}, {-1, 1}, {-0.5F, 1}};
constexpr float colours[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
constexpr std::uint32_t side = 16;

// What glUniform3fv would do: loose uniforms are members of a block.
VkBuffer make_uniforms(VulkanScope& scope, const esslc::Reflection& reflection) {
  const VulkanScope::Buffer buffer = scope.buffer(reflection.blocks[0].padded_size);
  const esslc::BlockMember& member = *reflection.uniforms[0].member;
  for (std::uint32_t i = 0; i < std::size(colours); ++i) {
    std::memcpy(buffer.bytes + member.offset + i * member.array_stride, colours[i],
                sizeof colours[i]);
  }
  return buffer.handle;
}

VkDescriptorSet make_set(VulkanScope& scope, VkDescriptorSetLayout layout, std::uint32_t binding,
                         VkBuffer uniforms) {
  const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1};
  VkDescriptorPool pool =
      scope.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                 {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size});
  const VkDescriptorSetAllocateInfo wanted{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           pool, 1, &layout};
  VkDescriptorSet set = VK_NULL_HANDLE;
  esslc::test::require_success(vkAllocateDescriptorSets(scope.device().handle(), &wanted, &set));
  const VkDescriptorBufferInfo whole{uniforms, 0, VK_WHOLE_SIZE};
  const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   nullptr,
                                   set,
                                   binding,
                                   0,
                                   1,
                                   size.type,
                                   nullptr,
                                   &whole};
  vkUpdateDescriptorSets(scope.device().handle(), 1, &write, 0, nullptr);
  return set;
}

void draw_and_print(VulkanScope& scope, const esslc::ProgramResult& program) {
  const esslc::Reflection& reflection = program.reflection;
  const VkDescriptorSetLayoutBinding block{reflection.blocks[0].binding->binding,
                                           VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1,
                                           VK_SHADER_STAGE_VERTEX_BIT};
  VkDescriptorSetLayout set_layout =
      scope.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                 {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 1, &block});
  const VkPushConstantRange pushed{VK_SHADER_STAGE_VERTEX_BIT, 0,
                                   reflection.pipeline->push_constant_size};
  VkPipelineLayout layout = scope.make(
      vkCreatePipelineLayout, vkDestroyPipelineLayout,
      {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout, 1, &pushed});

  esslc::test::VulkanCanvas canvas(scope, side);
  VkPipeline pipeline = canvas.pipeline(
      {.spirv = {program.vertex.output, program.fragment.output},
       .layout = layout,
       .vertex_buffers = {{0, sizeof stripe[0], VK_VERTEX_INPUT_RATE_VERTEX}},
       .attributes = {{*reflection.attributes[0].location, 0, VK_FORMAT_R32G32_SFLOAT, 0}},
       .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP});
  VkDescriptorSet set =
      make_set(scope, set_layout, block.binding, make_uniforms(scope, reflection));
  VkBuffer corners = scope.buffer_of(stripe);

  const auto pixels = canvas.draw([&](VkCommandBuffer commands) {
    constexpr VkDeviceSize start = 0;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &set, 0,
                            nullptr);
    vkCmdBindVertexBuffers(commands, 0, 1, &corners, &start);
    // multiDrawArraysWEBGL, as a loop that pushes each draw's index.
    for (std::int32_t id = 0; id < 3; ++id) {
      vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_VERTEX_BIT,
                         *reflection.draw_parameters[0].offset, sizeof id, &id);
      vkCmdDraw(commands, 4, 1, 0, 0);
    }
  });
  for (const auto& [red, green, blue, alpha] : std::span(pixels).first(side)) {
    std::putchar(red != 0 ? 'r' : green != 0 ? 'g' : blue != 0 ? 'b' : '.');
  }
  std::putchar('\n');
}

}  // namespace

int main() try {
  const esslc::ProgramResult program = esslc::Compiler().translate(
      {"stripes.vert", vertex_source}, {"stripes.frag", fragment_source},
      {.target = esslc::Target::spirv, .reflect = true});
  if (!program.ok) throw std::runtime_error("the shaders have errors");

  const esslc::test::VulkanDevice device(program.reflection.pipeline->device_features,
                                         esslc::test::Validation::off);
  VulkanScope scope(device);
  draw_and_print(scope, program);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
