#include "translator/bridge/glslang/locations.h"

#include <algorithm>
#include <map>

#include "translator/bridge/glslang/numbers.h"
#include "translator/rules/bridge.h"

namespace esslc::foreign {
namespace {

using Kind = Resource::Kind;

// Marks what the shader itself has placed, and gives whether that is all of the variable. The
// members of a block may have locations of their own.
bool take_given(const Member& member, Numbers& taken) {
  const SpirvModule& module = *member.module;
  const spirv_cross::SPIRType& type = module.compiler.get_type(member.resource->ids.base_type_id);
  std::optional<std::uint32_t> next = member.resource->location;
  if (next) taken.take(*next, module.location_count(*member.resource));
  for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
    if (module.compiler.has_member_decoration(type.self, i, spv::DecorationLocation)) {
      next = module.compiler.get_member_decoration(type.self, i, spv::DecorationLocation);
    }
    if (!next) return false;
    const std::uint32_t count =
        module.location_count(module.compiler.get_type(type.member_types[i]));
    taken.take(*next, count);
    *next += count;
  }
  return next.has_value();
}

// `members` are one stage's outputs and the next one's inputs. Gives whether any lacked a location.
bool assign(std::vector<Member> members) {
  Numbers taken;
  std::map<std::string_view, std::uint32_t> by_name;
  std::erase_if(members, [&](const Member& member) {
    const Resource& resource = *member.resource;
    if (resource.location) by_name.emplace(resource.name, *resource.location);
    return take_given(member, taken);
  });
  for (const Member& member : members) {
    Resource& resource = *member.resource;
    const auto [entry, is_new] = by_name.try_emplace(resource.name);
    if (is_new) entry->second = taken.take_free(0, member.module->location_count(resource));
    resource.location = entry->second;
  }
  return !members.empty();
}

}  // namespace

void assign_locations(std::deque<SpirvModule>& modules, std::vector<Finding>& findings) {
  for (std::size_t next = 0; next <= modules.size(); ++next) {
    const bool is_first = next == 0;
    const bool is_last = next == modules.size();
    std::vector<Member> members;
    if (!is_first) gather(modules, next - 1, Kind::output, members);
    if (!is_last) gather(modules, next, Kind::input, members);
    // The host counts on the order in which attributes and colours are declared.
    const bool faces_host = (is_first && modules.front().stage == Stage::vertex) ||
                            (is_last && modules.back().stage == Stage::fragment);
    if (!faces_host) {
      std::ranges::stable_sort(members, {}, [](const Member& member) -> const std::string& {
        return member.resource->name;
      });
    }
    if (assign(std::move(members)) && !faces_host && (is_first || is_last)) {
      findings.push_back({.rule = &rules::unlinked_varyings,
                          .stage = is_first ? 0 : next - 1,
                          .arguments = {is_first ? "preceding" : "following"},
                          .help = "translate the stages together, or give the varyings locations"});
    }
  }
}

}  // namespace esslc::foreign
