#include "translator/link/descriptors.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "translator/link/generated_names.h"

namespace esslc::link {
namespace {

DescriptorKind descriptor_kind_of(DataType type) {
  const bool is_buffer = type.shape == TextureShape::buffer;
  switch (type.kind) {
    case DataType::Kind::sampler:
      return is_buffer ? DescriptorKind::uniform_texel_buffer
                       : DescriptorKind::combined_image_sampler;
    case DataType::Kind::texture:
      return is_buffer ? DescriptorKind::uniform_texel_buffer : DescriptorKind::sampled_image;
    case DataType::Kind::image:
      return is_buffer ? DescriptorKind::storage_texel_buffer : DescriptorKind::storage_image;
    case DataType::Kind::sampler_state: return DescriptorKind::sampler;
    case DataType::Kind::subpass_input: return DescriptorKind::input_attachment;
    default: return DescriptorKind::acceleration_structure;
  }
}

// A list in the order of sets and bindings.
class DescriptorList {
 public:
  explicit DescriptorList(const TargetRow& target) : has_slots_(target.slots.has_value()) {}

  // The parts of an array may share a binding, and so may the aliases of Vulkan's GLSL. Slots are
  // counted for each stage, so two resources of different stages may have the same number.
  void add(Descriptor descriptor) {
    const std::tuple key(descriptor.set, descriptor.binding, descriptor.kind);
    auto place = std::ranges::partition_point(
        list_, [&](const Descriptor& each) { return key_of(each) < key; });
    for (; place != list_.end() && key_of(*place) == key; ++place) {
      if (has_slots_ && !overlap(place->stages, descriptor.stages)) continue;
      place->stages.vertex |= descriptor.stages.vertex;
      place->stages.fragment |= descriptor.stages.fragment;
      place->stages.others |= descriptor.stages.others;
      place->size = std::max(place->size, descriptor.size);
      return;
    }
    list_.insert(place, std::move(descriptor));
  }

  std::vector<Descriptor> take() && { return std::move(list_); }

 private:
  static std::tuple<std::uint32_t, std::uint32_t, DescriptorKind> key_of(
      const Descriptor& descriptor) {
    return {descriptor.set, descriptor.binding, descriptor.kind};
  }
  static bool overlap(StageUse a, StageUse b) {
    return (a.vertex && b.vertex) || (a.fragment && b.fragment) || (a.others & b.others) != 0;
  }

  bool has_slots_;
  std::vector<Descriptor> list_;
};

// WGSL has a texture and a sampler for each element of an array.
void add_apart(Descriptor descriptor, const Binding& binding, std::uint32_t step,
               DescriptorList& list) {
  const std::string first_name = descriptor.name;
  descriptor.count = 1;
  for (std::uint32_t i = 0; i < binding.count; ++i) {
    if (i != 0) {
      descriptor.name = first_name.substr(0, first_name.size() - 2) + std::to_string(i) + ']';
    }
    descriptor.kind = DescriptorKind::sampled_image;
    descriptor.binding = binding.binding + i * step;
    list.add(descriptor);
    descriptor.kind = DescriptorKind::sampler;
    descriptor.binding = *binding.sampler_binding + i * step;
    list.add(descriptor);
  }
}

}  // namespace

std::vector<Descriptor> descriptors_of(const Reflection& reflection, const Description& description,
                                       const TargetRow& target) {
  DescriptorList list(target);
  for (const UniformBlock& block : reflection.blocks) {
    if (!block.binding) continue;
    list.add({block.name,
              block.is_storage ? DescriptorKind::storage_buffer : DescriptorKind::uniform_buffer,
              block.binding->set, block.binding->binding, block.binding->count, block.stages,
              block.padded_size});
  }
  for (const DrawParameter& parameter : reflection.draw_parameters) {
    if (!parameter.slot || !parameter.offset) continue;
    list.add({.name = std::string(draw_buffer_name),
              .binding = *parameter.slot,
              .stages = {.vertex = true},
              .size = (*parameter.offset / row_size + 1) * row_size});
  }
  for (const Uniform& uniform : reflection.uniforms) {
    if (!uniform.binding) continue;
    const Binding& binding = *uniform.binding;
    Descriptor descriptor{uniform.name,
                          descriptor_kind_of(uniform.data_type),
                          binding.set,
                          binding.binding,
                          binding.count,
                          uniform.stages,
                          0,
                          uniform.data_type};
    if (binding.sampler_binding) {
      add_apart(std::move(descriptor), binding, description.binding_step, list);
    } else {
      list.add(std::move(descriptor));
    }
  }
  return std::move(list).take();
}

}  // namespace esslc::link
