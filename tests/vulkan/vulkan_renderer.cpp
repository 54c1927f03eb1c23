#include "tests/vulkan/vulkan_renderer.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>
#include <stdexcept>

#include "tests/support/gl_context.h"
#include "tests/support/skip.h"
#include "tests/vulkan/hlsl.h"

namespace esslc::test {
namespace {

using From = DrawParameter::Source;

// The vertex buffers.
constexpr std::uint32_t positions = 0;
constexpr std::uint32_t constants = 1;
constexpr std::uint32_t draw_ids = 2;

constexpr std::uint32_t location_size = 16;
constexpr std::uint32_t most_locations = 16;
constexpr std::uint32_t draw_constants_stride = 256;

VkShaderStageFlags flags_of(StageUse stages) {
  return (stages.vertex ? VK_SHADER_STAGE_VERTEX_BIT : 0) |
         (stages.fragment ? VK_SHADER_STAGE_FRAGMENT_BIT : 0);
}

VkFormat attribute_format(const Shape& shape) {
  if (shape.kind == Shape::Kind::floating) return VK_FORMAT_R32G32B32A32_SFLOAT;
  return shape.kind == Shape::Kind::integer ? VK_FORMAT_R32G32B32A32_SINT
                                            : VK_FORMAT_R32G32B32A32_UINT;
}

VkFormat texture_format(const Shape& shape) {
  if (shape.is_shadow) return VK_FORMAT_D32_SFLOAT;
  if (shape.kind == Shape::Kind::floating) return VK_FORMAT_R8G8B8A8_UNORM;
  return shape.kind == Shape::Kind::integer ? VK_FORMAT_R8G8B8A8_SINT : VK_FORMAT_R8G8B8A8_UINT;
}

void change_layout(VkCommandBuffer commands, const VulkanScope::Image& image, VkImageLayout from,
                   VkImageLayout to) {
  const VkImageMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .oldLayout = from,
      .newLayout = to,
      .image = image.handle,
      .subresourceRange = image.whole};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

VkSamplerAddressMode address_mode(Sampling::Wrap wrap) {
  if (wrap == Sampling::repeat) return VK_SAMPLER_ADDRESS_MODE_REPEAT;
  return wrap == Sampling::mirror ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT
                                  : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
}

VkDescriptorImageInfo make_texture(VulkanScope& scope, const Uniform& sampler,
                                   std::uint32_t element, const Sampling& sampling) {
  constexpr VkImageViewType types[] = {{},
                                       VK_IMAGE_VIEW_TYPE_2D,
                                       VK_IMAGE_VIEW_TYPE_3D,
                                       VK_IMAGE_VIEW_TYPE_CUBE,
                                       VK_IMAGE_VIEW_TYPE_2D_ARRAY};
  const Shape shape(sampler.type);
  const TextureLevel top(sampler, element, 0);
  const VulkanScope::Image image = scope.image(
      types[static_cast<int>(shape.texture)], texture_format(shape),
      {top.side, top.side, top.depth}, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
      TextureLevel::count, top.layers);
  constexpr VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
  constexpr VkImageLayout readable = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
  scope.device().run([&](VkCommandBuffer commands) {
    change_layout(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, writable);
    for (std::uint32_t i = 0; i < TextureLevel::count; ++i) {
      const TextureLevel level(sampler, element, i);
      const VkBufferImageCopy all{.imageSubresource = {image.whole.aspectMask, i, 0, level.layers},
                                  .imageExtent = {level.side, level.side, level.depth}};
      vkCmdCopyBufferToImage(commands, scope.buffer_of(level.texels), image.handle, writable, 1,
                             &all);
    }
    change_layout(commands, image, writable, readable);
  });
  const VkFilter filter = sampling.blends_texels() ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  VkSampler handle = scope.make(
      vkCreateSampler, vkDestroySampler,
      {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
       .magFilter = filter,
       .minFilter = filter,
       .mipmapMode = sampling.filter == Sampling::trilinear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                            : VK_SAMPLER_MIPMAP_MODE_NEAREST,
       .addressModeU = address_mode(sampling.wraps[0]),
       .addressModeV = address_mode(sampling.wraps[1]),
       .addressModeW = address_mode(sampling.wraps[2]),
       .compareEnable = shape.is_shadow ? VK_TRUE : VK_FALSE,
       .compareOp = sampling.compare == Sampling::greater ? VK_COMPARE_OP_GREATER
                                                          : VK_COMPARE_OP_LESS_OR_EQUAL,
       .maxLod = sampling.filter == Sampling::first_level ? 0 : VK_LOD_CLAMP_NONE});
  return {handle, image.view, readable};
}

// Reflection names Vulkan's features only for Vulkan.
std::vector<std::string> features_of(const ProgramResult& program, Target target) {
  if (target == Target::hlsl) {
    return {"sampleRateShading", "shaderClipDistance", "shaderCullDistance"};
  }
  return program.reflection.pipeline->device_features;
}

}  // namespace

VulkanDevice& device_with(const std::vector<std::string>& features, Validation validation) {
  // Never destroyed: the validation layer's own statics may be gone by then.
  static auto& devices =
      *new std::map<std::pair<std::vector<std::string>, Validation>, VulkanDevice>;
  try {
    return devices.try_emplace({features, validation}, features, validation).first->second;
  } catch (const MissingFeature&) {
    throw;
  } catch (const std::runtime_error& error) {
    if (!devices.empty()) throw;
    exit_for_missing(std::string("lavapipe and Vulkan's validation layer: ") + error.what());
  }
}

bool skips_drawing(const ProgramResult& program, Target target, Validation validation) {
  try {
    device_with(features_of(program, target), validation);
    return false;
  } catch (const MissingFeature& missing) {
    return skips_without(false, missing.what());
  }
}

VulkanRenderer::VulkanRenderer(const ProgramResult& program, Target target, Scene scene,
                               Validation validation)
    : reflection_(program.reflection),
      scene_(std::move(scene)),
      is_direct3d_(target == Target::hlsl),
      device_(device_with(features_of(program, target), validation)) {
  add_blocks();
  for (const Uniform& uniform : reflection_.uniforms) {
    if (uniform.binding) add_textures(uniform);
  }
  add_draw_constants();
  make_descriptor_sets();

  const PipelineState& state = *reflection_.pipeline;
  PipelineParts parts{.spirv = {program.vertex.output, program.fragment.output},
                      .layout = layout_,
                      .topology = scene_.has_points ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST
                                                    : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                      .front_face = state.front_face == PipelineState::FrontFace::clockwise
                                        ? VK_FRONT_FACE_CLOCKWISE
                                        : VK_FRONT_FACE_COUNTER_CLOCKWISE,
                      .has_last_provoking_vertex = state.needs_last_provoking_vertex,
                      .tests_depth = scene_.tests_depth,
                      .inverts_y = is_direct3d_,
                      .near = scene_.near,
                      .far = scene_.far};
  if (is_direct3d_) {
    parts.spirv = {compile_hlsl(program.vertex.output, Stage::vertex),
                   compile_hlsl(program.fragment.output, Stage::fragment)};
  }
  add_attributes(parts);
  pipeline_ = canvas_.pipeline(parts);
}

void VulkanRenderer::add_blocks() {
  for (const UniformBlock& block : reflection_.blocks) {
    if (!block.binding) continue;
    const VulkanScope::Buffer buffer = scope_.buffer(block.padded_size);
    blocks_.emplace_back(&block, buffer.bytes);
    descriptors_.push_back({block.binding->set,
                            {block.binding->slot.value_or(block.binding->binding),
                             VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, flags_of(block.stages)},
                            {buffer.handle, 0, VK_WHOLE_SIZE}});
  }
}

void VulkanRenderer::add_textures(const Uniform& sampler) {
  std::vector<VkDescriptorImageInfo> images;
  images.reserve(sampler.size);
  for (std::uint32_t i = 0; i < sampler.size; ++i) {
    images.push_back(make_texture(scope_, sampler, i, scene_.sampling));
  }
  const auto add = [&](std::uint32_t binding, VkDescriptorType type) {
    descriptors_.push_back({sampler.binding->set,
                            {binding, type, sampler.size, flags_of(sampler.stages)},
                            {},
                            images});
  };
  if (is_direct3d_) {
    add(first_texture_binding + *sampler.binding->slot, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE);
    add(first_sampler_binding + *sampler.binding->slot, VK_DESCRIPTOR_TYPE_SAMPLER);
  } else {
    add(sampler.binding->binding, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
  }
}

// One buffer holds the constants of every draw, and a dynamic offset picks those of one.
void VulkanRenderer::add_draw_constants() {
  const DrawParameter* any = parameter_from(From::constant_buffer);
  if (any == nullptr) return;
  const VulkanScope::Buffer buffer = scope_.buffer(scene_.draws.size() * draw_constants_stride);
  for (std::uint32_t draw = 0; draw < scene_.draws.size(); ++draw) {
    for (const DrawParameter& parameter : reflection_.draw_parameters) {
      if (parameter.source != From::constant_buffer) continue;
      const std::uint32_t value = value_of(parameter, draw);
      std::memcpy(buffer.bytes + draw * draw_constants_stride + *parameter.offset, &value, 4);
    }
  }
  descriptors_.push_back(
      {0,
       {*any->slot, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1, VK_SHADER_STAGE_VERTEX_BIT},
       {buffer.handle, 0, draw_constants_stride}});
}

void VulkanRenderer::make_descriptor_sets() {
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> bindings(1);
  std::vector<VkDescriptorPoolSize> sizes = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1}};
  for (const Descriptor& descriptor : descriptors_) {
    bindings.resize(std::max<std::size_t>(bindings.size(), descriptor.set + 1));
    bindings[descriptor.set].push_back(descriptor.binding);
    sizes.push_back({descriptor.binding.descriptorType, descriptor.binding.descriptorCount});
  }
  std::vector<VkDescriptorSetLayout> layouts;
  layouts.reserve(bindings.size());
  for (const auto& set : bindings) {
    layouts.push_back(scope_.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                  {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
                                   static_cast<std::uint32_t>(set.size()), set.data()}));
  }
  const auto set_count = static_cast<std::uint32_t>(layouts.size());
  const VkPushConstantRange pushed{VK_SHADER_STAGE_VERTEX_BIT, 0,
                                   reflection_.pipeline->push_constant_size};
  layout_ = scope_.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                        {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, set_count,
                         layouts.data(), pushed.size != 0 ? 1U : 0U, &pushed});

  VkDescriptorPool pool =
      scope_.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                  {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, set_count,
                   static_cast<std::uint32_t>(sizes.size()), sizes.data()});
  const VkDescriptorSetAllocateInfo wanted{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           pool, set_count, layouts.data()};
  sets_.resize(set_count);
  require_success(vkAllocateDescriptorSets(device_.handle(), &wanted, sets_.data()));
  for (const Descriptor& descriptor : descriptors_) {
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = sets_[descriptor.set],
                                     .dstBinding = descriptor.binding.binding,
                                     .descriptorCount = descriptor.binding.descriptorCount,
                                     .descriptorType = descriptor.binding.descriptorType,
                                     .pImageInfo = descriptor.images.data(),
                                     .pBufferInfo = &descriptor.buffer};
    vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
  }
}

void VulkanRenderer::add_attributes(PipelineParts& parts) {
  // Each instance of a draw has an entry with the draw's index.
  std::vector<std::uint32_t> ids;
  for (std::uint32_t i = 0; i < scene_.draws.size(); ++i) {
    ids.insert(ids.end(), scene_.draws[i].instances, i);
  }
  const VulkanScope::Buffer constant_values = scope_.buffer(most_locations * location_size);
  constant_attributes_ = constant_values.bytes;
  vertex_buffers_ = {scope_.buffer_of(scene_.positions), constant_values.handle,
                     scope_.buffer_of(ids)};
  parts.vertex_buffers = {{positions, location_size, VK_VERTEX_INPUT_RATE_VERTEX},
                          {constants, 0, VK_VERTEX_INPUT_RATE_VERTEX},
                          {draw_ids, sizeof(ids[0]), VK_VERTEX_INPUT_RATE_INSTANCE}};

  for (const Attribute& attribute : reflection_.attributes) {
    const Shape shape(attribute.type);
    const bool is_position = attribute.name == scene_.position_name;
    for (std::uint32_t i = *attribute.location; i < *attribute.location + shape.columns; ++i) {
      parts.attributes.push_back({i, is_position ? positions : constants, attribute_format(shape),
                                  is_position ? 0 : i * location_size});
    }
  }
  if (const DrawParameter* id = parameter_from(From::attribute)) {
    parts.attributes.push_back({*id->location, draw_ids, VK_FORMAT_R32_SINT, 0});
  }
}

void VulkanRenderer::fill_blocks(Values values) {
  values.given.insert({{"gl_DepthRange.near", {scene_.near}},
                       {"gl_DepthRange.far", {scene_.far}},
                       {"gl_DepthRange.diff", {scene_.far - scene_.near}},
                       {"gl_NumSamples", {1}},
                       {"esslc_FramebufferHeight", {static_cast<double>(scene_.size)}}});
  for (const Uniform& uniform : reflection_.uniforms) {
    constexpr std::string_view prefix = "esslc_Samplers.";
    if (!uniform.name.starts_with(prefix)) continue;
    const auto sampler =
        std::ranges::find(reflection_.uniforms, uniform.name.substr(prefix.size()), &Uniform::name);
    std::vector<double>& states = values.given[uniform.name];
    for (std::uint32_t i = 0; i < uniform.size; ++i) {
      states.insert(states.end(), scene_.sampling.wraps.begin(), scene_.sampling.wraps.end());
      if (Shape(sampler->type).is_shadow) states.back() = scene_.sampling.compare;
      states.push_back(scene_.sampling.filter);
    }
  }
  for (const auto& [block, bytes] : blocks_) {
    for (const Uniform& uniform : members_of(*block, reflection_)) {
      write_member(uniform, *uniform.member, values, bytes);
    }
  }
}

Picture VulkanRenderer::draw(const Values& values) {
  fill_blocks(values);
  for (const Attribute& attribute : reflection_.attributes) {
    const BlockMember columns{.offset = *attribute.location * location_size,
                              .matrix_stride = location_size};
    write_member({attribute}, columns, values, constant_attributes_);
  }
  Picture picture = canvas_.draw([this](VkCommandBuffer commands) { record_draws(commands); });
  if (const std::string complaints = device_.take_complaints(); !complaints.empty()) {
    throw std::runtime_error(complaints);
  }
  return picture;
}

void VulkanRenderer::record_draws(VkCommandBuffer commands) {
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
  constexpr VkDeviceSize offsets[3] = {};
  vkCmdBindVertexBuffers(commands, 0, 3, vertex_buffers_.data(), offsets);
  if (scene_.is_indexed) {
    std::vector<std::uint32_t> indices(scene_.positions.size());
    std::iota(indices.begin(), indices.end(), 0);
    vkCmdBindIndexBuffer(commands, scope_.buffer_of(indices), 0, VK_INDEX_TYPE_UINT32);
  }

  // The two kinds of indirect command differ by an indexed one's first index.
  const bool carries_id = parameter_from(From::attribute) != nullptr;
  std::vector<std::uint32_t> words;
  std::vector<VkDeviceSize> id_offsets;
  std::uint32_t instances_before = 0;
  for (const Draw& draw : scene_.draws) {
    words.insert(words.end(), {draw.count, draw.instances});
    if (scene_.is_indexed) words.push_back(0);
    // SV_InstanceID has no base, and here it would gain one.
    const std::uint32_t base = carries_id ? instances_before : draw.base_instance;
    words.insert(words.end(), {draw.first, is_direct3d_ ? 0 : base});
    id_offsets.push_back(is_direct3d_ ? instances_before * sizeof(std::uint32_t) : 0);
    instances_before += draw.instances;
  }
  VkBuffer indirect = scope_.buffer_of(words);
  const auto draw_count = static_cast<std::uint32_t>(scene_.draws.size());
  const std::uint32_t stride = sizeof(words[0]) * words.size() / draw_count;

  // Unless the host must hand over a value for each draw, they are all one command.
  const bool is_one_command = !is_direct3d_ && parameter_from(From::push_constant) == nullptr;
  for (std::uint32_t i = 0; i < (is_one_command ? 1 : draw_count); ++i) {
    supply(commands, i);
    vkCmdBindVertexBuffers(commands, draw_ids, 1, &vertex_buffers_[draw_ids], &id_offsets[i]);
    (scene_.is_indexed ? vkCmdDrawIndexedIndirect : vkCmdDrawIndirect)(
        commands, indirect, VkDeviceSize{i} * stride, is_one_command ? draw_count : 1, stride);
  }
}

void VulkanRenderer::supply(VkCommandBuffer commands, std::uint32_t draw) {
  const std::uint32_t offset = draw * draw_constants_stride;
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0,
                          static_cast<std::uint32_t>(sets_.size()), sets_.data(),
                          parameter_from(From::constant_buffer) != nullptr ? 1 : 0, &offset);
  for (const DrawParameter& parameter : reflection_.draw_parameters) {
    if (parameter.source != From::push_constant) continue;
    const std::uint32_t value = value_of(parameter, draw);
    vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, *parameter.offset,
                       sizeof value, &value);
  }
}

std::uint32_t VulkanRenderer::value_of(const DrawParameter& parameter, std::uint32_t draw) const {
  if (parameter.builtin == "gl_DrawID") return draw;
  if (parameter.builtin == "gl_BaseInstance") return scene_.draws[draw].base_instance;
  return parameter.builtin == "gl_BaseVertex" && scene_.is_indexed ? scene_.draws[draw].first : 0;
}

const DrawParameter* VulkanRenderer::parameter_from(DrawParameter::Source source) const {
  const auto found = std::ranges::find(reflection_.draw_parameters, source, &DrawParameter::source);
  return found == reflection_.draw_parameters.end() ? nullptr : &*found;
}

}  // namespace esslc::test
