#include "translator/bridge/glslang/bindings.h"

#include <algorithm>
#include <map>
#include <set>

#include "translator/bridge/glslang/numbers.h"
#include "translator/bridge/glslang/slots.h"
#include "translator/rules/foreign.h"

namespace esslc::foreign {
namespace {

using Kind = Resource::Kind;

// OpenGL counts the bindings of each of these apart.
enum class Group : std::uint8_t { uniform_blocks, storage_blocks, samplers, images };

Group group_of(const Member& member) {
  if (member.resource->kind == Kind::uniform_block) return Group::uniform_blocks;
  if (member.resource->kind == Kind::storage_block) return Group::storage_blocks;
  return member.module->is_storage_image(*member.resource) ? Group::images : Group::samplers;
}

class Binder {
 public:
  Binder(std::deque<SpirvModule>& modules, const GlslangJob& job, std::vector<Finding>& findings)
      : job_(job), choices_(job.options.bindings), findings_(findings) {
    for (const Kind kind : {Kind::uniform_block, Kind::storage_block, Kind::opaque}) {
      for (std::size_t i = 0; i < modules.size(); ++i) gather(modules, i, kind, members_);
    }
  }

  std::vector<Member> run() && {
    if (job_.semantics != Semantics::vulkan) choose_sets();
    for (const Member& member : members_) {
      if (member.resource->has_given_binding) keep(member);
    }
    for (const Member& member : members_) {
      if (!member.resource->has_given_binding) fill_in(member);
      member.resource->binding->count =
          member.module->element_count(member.module->type_of(*member.resource));
    }
    report_unused_options();
    return std::move(members_);
  }

 private:
  // OpenGL's GLSL gives no sets. A group whose bindings collide with an earlier group's keeps its
  // numbers, in the next set in which they are free.
  void choose_sets() {
    std::map<std::uint32_t, std::set<std::uint32_t>> taken;  // by set
    for (const Group group :
         {Group::uniform_blocks, Group::storage_blocks, Group::samplers, Group::images}) {
      std::vector<Member> given;
      std::ranges::copy_if(members_, std::back_inserter(given), [group](const Member& member) {
        return member.resource->has_given_binding && group_of(member) == group;
      });
      if (given.empty()) continue;
      std::uint32_t set = chosen_set(*given[0].resource);
      const auto collides = [&](const Member& member) {
        return taken[set].contains(member.resource->binding->binding);
      };
      const auto first_clash = std::ranges::find_if(given, collides);
      while (std::ranges::any_of(given, collides)) ++set;
      for (const Member& member : given) {
        member.resource->binding->set = set;
        taken[set].insert(member.resource->binding->binding);
      }
      if (first_clash != given.end()) report_other_set(*first_clash, group);
    }
  }

  void report_other_set(const Member& member, Group group) const {
    if (row_of(job_.options.target).slots) return;
    static constexpr std::string_view names[] = {"uniform blocks", "storage blocks", "samplers",
                                                 "images"};
    const Resource& resource = *member.resource;
    findings_.push_back(
        {&rules::glsl_binding_in_other_set,
         member.stage,
         resource.name,
         {resource.name, std::to_string(resource.binding->binding),
          std::string(names[static_cast<int>(group)]), std::to_string(resource.binding->set)},
         group == Group::samplers ? "choose the set yourself, with `--sampler-set`" : ""});
  }

  void keep(const Member& member) {
    const Binding& binding = *member.resource->binding;
    sets_[binding.set].take(binding.binding, 1);
    by_name_.emplace(member.resource->name, binding);
  }

  void fill_in(const Member& member) {
    Resource& resource = *member.resource;
    const auto [entry, is_new] = by_name_.try_emplace(resource.name);
    Binding& binding = entry->second;
    if (is_new) {
      const bool is_opaque = resource.kind == Kind::opaque;
      binding.set = job_.stages[member.stage].names_with_set.contains(resource.name)
                        ? member.module->compiler.get_decoration(resource.ids.id,
                                                                 spv::DecorationDescriptorSet)
                        : chosen_set(resource);
      binding.binding = sets_[binding.set].take_free(first_binding(choices_, resource), 1);
      use_of(is_opaque).numbers_one = true;
    }
    resource.binding = binding;
  }

  std::uint32_t chosen_set(const Resource& resource) {
    const bool is_opaque = resource.kind == Kind::opaque;
    use_of(is_opaque).sets_one = true;
    return is_opaque ? choices_.sampler_set : choices_.uniform_set;
  }

  void report_unused_options() {
    const bool has_sets = !row_of(job_.options.target).slots;
    const auto check = [&](const char* option, bool is_opaque, bool is_idle) {
      const auto example = std::ranges::find(members_, is_opaque, [](const Member& member) {
        return member.resource->kind == Kind::opaque;
      });
      if (!is_idle || example == members_.end()) return;
      findings_.push_back({&rules::glsl_option_unused,
                           example->stage,
                           example->resource->name,
                           {option, "the shader gives the numbers that it would choose"}});
    };
    check("--uniform-set", false, has_sets && choices_.uniform_set != 0 && !blocks_.sets_one);
    check("--sampler-set", true, has_sets && choices_.sampler_set != 0 && !samplers_.sets_one);
    check("--first-uniform-binding", false,
          choices_.first_uniform_binding != 0 && !blocks_.numbers_one);
    check("--first-sampler-binding", true,
          choices_.first_sampler_binding && !samplers_.numbers_one);
  }

  // Whether the options for blocks, or those for samplers, have placed any resource.
  struct OptionUse {
    bool sets_one = false;
    bool numbers_one = false;
  };
  OptionUse& use_of(bool is_opaque) { return is_opaque ? samplers_ : blocks_; }

  const GlslangJob& job_;
  const BindingOptions& choices_;
  std::vector<Finding>& findings_;
  std::vector<Member> members_;
  std::map<std::uint32_t, Numbers> sets_;
  std::map<std::string_view, Binding> by_name_;
  OptionUse blocks_;
  OptionUse samplers_;
};

}  // namespace

void assign_bindings(std::deque<SpirvModule>& modules, const GlslangJob& job,
                     std::vector<Finding>& findings) {
  std::vector<Member> members = Binder(modules, job, findings).run();
  if (!row_of(job.options.target).slots) return;
  for (std::size_t i = 0; i < modules.size(); ++i) {
    gather(modules, i, Kind::push_constants, members);
  }
  assign_slots(std::move(members), job.options, findings);
}

}  // namespace esslc::foreign
