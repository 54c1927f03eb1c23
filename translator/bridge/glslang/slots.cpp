#include "translator/bridge/glslang/slots.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "translator/bridge/glslang/numbers.h"
#include "translator/rules/foreign.h"

namespace esslc::foreign {
namespace {

using Kind = Resource::Kind;
using spirv_cross::SPIRType;

// Slots of each kind are counted apart. These are HLSL's b, t, s and u; Metal lacks the last.
enum class Space : std::uint8_t { buffer, texture, sampler, writable };
using Spaces = std::vector<Space>;

// How many a stage has. Direct3D 11.1 and Metal both have 128 textures.
std::uint32_t slot_count(Space space, Target target) {
  const SlotLimits& limits = *row_of(target).slots;
  switch (space) {
    case Space::buffer: return limits.buffers;
    case Space::sampler: return limits.samplers;
    case Space::texture: return 128;
    case Space::writable: break;
  }
  return 64;
}

Spaces spaces_of(const Member& member, Target target) {
  const SpirvModule& module = *member.module;
  const Resource& resource = *member.resource;
  const bool is_hlsl = target == Target::hlsl;
  if (resource.kind == Kind::storage_block && is_hlsl) {
    const bool is_read_only =
        module.compiler.get_buffer_block_flags(resource.ids.id).get(spv::DecorationNonWritable);
    return {is_read_only ? Space::texture : Space::writable};
  }
  if (resource.kind != Kind::opaque) return {Space::buffer};
  switch (module.type_of(resource).basetype) {
    case SPIRType::SampledImage: return {Space::texture, Space::sampler};
    case SPIRType::Sampler: return {Space::sampler};
    case SPIRType::AccelerationStructure: return {is_hlsl ? Space::texture : Space::buffer};
    default:
      return {is_hlsl && module.is_storage_image(resource) ? Space::writable : Space::texture};
  }
}

class Slots {
 public:
  Slots(const Options& options, std::vector<Finding>& findings)
      : options_(options), findings_(findings) {}

  void keep_given(const Member& member) {
    const Binding& binding = *member.resource->binding;
    const Spaces spaces = spaces_of(member, options_.target);
    const bool exists = std::ranges::all_of(spaces, [&](Space space) {
      return binding.binding + binding.count <= slot_count(space, options_.target);
    });
    if (exists && find_free(spaces, binding.binding, binding.count) == binding.binding) {
      assign(member, binding.binding);
    }
  }

  // What has the same binding and kind in several stages, or under several names, shares a slot.
  void assign(const Member& member, std::uint32_t first) {
    const Resource& resource = *member.resource;
    Binding& binding = *member.resource->binding;
    const Spaces spaces = spaces_of(member, options_.target);
    const auto [entry, is_new] = by_binding_.try_emplace(
        {resource.kind == Kind::push_constants, binding.set, binding.binding, spaces});
    if (is_new) entry->second = find_free(spaces, first, binding.count);
    binding.slot = entry->second;
    for (const Space space : spaces) numbers(space).take(*binding.slot, binding.count);
    if (is_new && resource.has_given_binding && binding.slot != binding.binding) {
      findings_.push_back(
          {&rules::glsl_binding_moved,
           member.stage,
           resource.name,
           {resource.name, std::to_string(*binding.slot),
            std::string(row_of(options_.target).language), std::to_string(binding.binding)}});
    }
  }

 private:
  std::uint32_t find_free(const Spaces& spaces, std::uint32_t first, std::uint32_t count) {
    for (std::uint32_t tried = first + 1; tried != first;) {
      tried = first;
      for (const Space space : spaces) first = numbers(space).find_free(first, count);
    }
    return first;
  }

  Numbers& numbers(Space space) { return taken_[static_cast<std::size_t>(space)]; }

  const Options& options_;
  std::vector<Finding>& findings_;
  std::array<Numbers, 4> taken_;
  std::map<std::tuple<bool, std::uint32_t, std::uint32_t, Spaces>, std::uint32_t> by_binding_;
};

}  // namespace

void assign_slots(std::vector<Member> members, const Options& options,
                  std::vector<Finding>& findings) {
  const auto is_pushed = [](const Member& member) {
    return member.resource->kind == Kind::push_constants;
  };
  Slots slots(options, findings);
  for (const Member& member : members) {
    if (!is_pushed(member)) continue;
    member.resource->binding = Binding{};
    if (options.bindings.draw_id_slot) slots.assign(member, *options.bindings.draw_id_slot);
  }
  std::ranges::stable_sort(members, {}, [&](const Member& member) {
    const Binding& binding = *member.resource->binding;
    return std::tuple(is_pushed(member), binding.set, binding.binding);
  });
  for (const Member& member : members) {
    if (member.resource->has_given_binding) slots.keep_given(member);
  }
  for (const Member& member : members) {
    slots.assign(member, first_binding(options.bindings, *member.resource));
  }
}

}  // namespace esslc::foreign
