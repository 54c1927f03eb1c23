#include "translator/bridge/foreign_bindings.h"

#include <algorithm>
#include <map>

namespace esslc::foreign {
namespace {

using Kind = Resource::Kind;

// The numbers that are taken, among locations, the bindings of a set, or slots.
class Numbers {
 public:
  bool has(std::uint64_t number) const {
    const auto after = ends_.upper_bound(number);
    return after != ends_.begin() && std::prev(after)->second > number;
  }

  void take(std::uint64_t first, std::uint32_t count) {
    std::uint64_t end = first + count;
    auto next = ends_.lower_bound(first);
    if (next != ends_.begin() && std::prev(next)->second >= first) first = (--next)->first;
    for (; next != ends_.end() && next->first <= end; next = ends_.erase(next)) {
      end = std::max(end, next->second);
    }
    ends_[first] = end;
  }

  // The lowest free run from `first` on.
  std::uint32_t take_free(std::uint64_t first, std::uint32_t count) {
    for (auto run = ends_.begin(); run != ends_.end() && run->first < first + count; ++run) {
      first = std::max(first, run->second);
    }
    take(first, count);
    return static_cast<std::uint32_t>(first);
  }

 private:
  std::map<std::uint64_t, std::uint64_t> ends_;  // of runs that do not touch, by their first
};

struct Member {
  const SpirvModule* module;
  Resource* resource;
};

void gather(SpirvModule& module, Kind kind, std::vector<Member>& members) {
  for (Resource& resource : module.resources) {
    if (resource.kind == kind) members.push_back({&module, &resource});
  }
}

// A block may give each of its members a location in place of its own.
bool take_member_locations(const Member& block, Numbers& taken) {
  const spirv_cross::Compiler& compiler = block.module->compiler;
  const spirv_cross::TypeID id = block.resource->ids.base_type_id;
  if (!compiler.has_member_decoration(id, 0, spv::DecorationLocation)) return false;
  taken.take(compiler.get_member_decoration(id, 0, spv::DecorationLocation),
             block.module->location_count(*block.resource));
  return true;
}

// `members` are one stage's outputs and the next one's inputs.
void assign_locations(std::vector<Member> members) {
  Numbers taken;
  std::map<std::string_view, std::uint32_t> by_name;
  std::erase_if(members, [&](const Member& member) {
    const std::optional<std::uint32_t> given = member.resource->location;
    if (!given) return take_member_locations(member, taken);
    taken.take(*given, member.module->location_count(*member.resource));
    by_name.emplace(member.resource->name, *given);
    return true;
  });
  for (const auto [module, resource] : members) {
    const auto [entry, is_new] = by_name.try_emplace(resource->name);
    if (is_new) entry->second = taken.take_free(0, module->location_count(*resource));
    resource->location = entry->second;
  }
}

class Binder {
 public:
  Binder(std::deque<SpirvModule>& modules, const GlslangJob& job)
      : job_(job), choices_(job.options.bindings) {
    for (const Kind kind : {Kind::uniform_block, Kind::storage_block, Kind::opaque}) {
      for (SpirvModule& module : modules) gather(module, kind, members_);
    }
    for (SpirvModule& module : modules) gather(module, Kind::push_constants, push_constants_);
  }

  void assign_bindings() {
    for (const Member& member : members_) {
      if (member.resource->binding) keep_or_drop(*member.resource);
    }
    for (const auto [module, resource] : members_) {
      if (resource->binding) continue;
      const auto [entry, is_new] = by_name_.try_emplace(resource->name, start_for(*resource));
      Binding& binding = entry->second;
      if (is_new) {
        binding.set = std::max(binding.set, module->compiler.get_decoration(
                                                resource->ids.id, spv::DecorationDescriptorSet));
        binding.binding = sets_[binding.set].take_free(binding.binding, 1);
      }
      resource->binding = binding;
    }
    for (const auto [module, resource] : members_) {
      resource->binding->count = module->element_count(module->type_of(*resource));
    }
  }

  // Buffers and textures each count from 0, in the order of sets and bindings.
  void assign_slots() {
    Numbers buffers;
    Numbers textures;
    if (choices_.draw_id_slot && !push_constants_.empty()) buffers.take(*choices_.draw_id_slot, 1);
    const auto place_of = [](const Member& member) {
      return std::pair(member.resource->binding->set, member.resource->binding->binding);
    };
    std::ranges::sort(members_, {}, place_of);
    for (auto member = members_.begin(); member != members_.end(); ++member) {
      Binding& binding = *member->resource->binding;
      if (member != members_.begin() && place_of(member[-1]) == place_of(*member)) {
        binding.slot = member[-1].resource->binding->slot;
      } else {
        binding.slot =
            (is_buffer(member->resource->kind) ? buffers : textures).take_free(0, binding.count);
      }
    }
    const std::uint32_t slot =
        choices_.draw_id_slot ? *choices_.draw_id_slot : buffers.take_free(0, 1);
    for (const Member& member : push_constants_) member.resource->binding = Binding{.slot = slot};
  }

 private:
  // Direct3D counts storage buffers with textures.
  bool is_buffer(Kind kind) const {
    return kind == Kind::uniform_block ||
           (kind == Kind::storage_block && job_.options.target == Target::msl);
  }

  Binding start_for(const Resource& resource) const {
    if (resource.kind == Kind::opaque) {
      return {choices_.sampler_set, choices_.first_sampler_binding.value_or(0)};
    }
    return {choices_.uniform_set, choices_.first_uniform_binding};
  }

  // OpenGL counts each kind of resource on its own, so two may ask for one binding.
  void keep_or_drop(Resource& resource) {
    Binding& binding = *resource.binding;
    if (job_.api != Api::vulkan) {
      const Binding start = start_for(resource);
      binding = {start.set, start.binding + binding.binding};
      if (sets_[binding.set].has(binding.binding)) return resource.binding.reset();
    }
    sets_[binding.set].take(binding.binding, 1);
    by_name_.emplace(resource.name, binding);
  }

  const GlslangJob& job_;
  const BindingOptions& choices_;
  std::vector<Member> members_;
  std::vector<Member> push_constants_;
  std::map<std::uint32_t, Numbers> sets_;
  std::map<std::string_view, Binding> by_name_;
};

}  // namespace

void assign_bindings(std::deque<SpirvModule>& modules, const GlslangJob& job) {
  for (std::size_t next = 0; next <= modules.size(); ++next) {
    std::vector<Member> members;
    if (next > 0) gather(modules[next - 1], Kind::output, members);
    if (next < modules.size()) gather(modules[next], Kind::input, members);
    assign_locations(std::move(members));
  }
  Binder binder(modules, job);
  binder.assign_bindings();
  if (job.options.target != Target::spirv) binder.assign_slots();
}

}  // namespace esslc::foreign
