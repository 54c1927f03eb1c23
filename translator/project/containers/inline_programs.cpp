#include "translator/project/containers/inline_programs.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "translator/project/containers/stage_words.h"

namespace esslc::project {
namespace {

// The vertex shader first. Empty unless there is just one of each stage.
std::vector<std::size_t> as_program(std::span<const InlineShader> shaders,
                                    std::vector<std::size_t> members) {
  std::ranges::sort(members, {}, [&](std::size_t i) { return shaders[i].stage; });
  const bool is_pair = members.size() == 2 && shaders[members[0]].stage == Stage::vertex &&
                       shaders[members[1]].stage == Stage::fragment;
  if (!is_pair) members.clear();
  return members;
}

// Materials with the same key have the same effect on a shader.
std::string key_of(const Material& material) {
  std::string key = material.kind + ' ' + material.glsl_version.value_or("");
  for (const MacroOption& macro : material.defines) key += '\0' + macro.name + '=' + *macro.value;
  return key;
}

}  // namespace

std::vector<InlineProgram> pair_up(std::span<const InlineShader> shaders,
                                   std::span<const std::uint32_t> scopes,
                                   std::span<const ShaderGroup> groups) {
  std::vector<InlineProgram> programs;
  std::set<std::pair<std::vector<std::size_t>, std::string>> made;
  std::vector<bool> is_placed(shaders.size());
  const auto add = [&](const std::vector<std::size_t>& members,
                       const std::shared_ptr<const Material>& material) {
    if (members.empty() || !made.emplace(members, material ? key_of(*material) : "").second) return;
    for (const std::size_t member : members) is_placed[member] = true;
    programs.push_back({members, material});
  };

  std::vector<std::shared_ptr<const Material>> materials(shaders.size());
  for (const ShaderGroup& group : groups) {
    const std::vector<std::size_t> pair = as_program(shaders, group.shaders);
    add(pair, group.material);
    if (!pair.empty() || group.shaders.size() != 1) continue;
    // Its other stage is then unknown, whatever its name suggests.
    if (group.has_key_for_each_stage) add(group.shaders, group.material);
    materials[group.shaders[0]] = group.material;
  }

  std::map<std::pair<std::uint32_t, std::string>, std::vector<std::size_t>> namesakes;
  std::vector<std::size_t> declared;
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    if (shaders[i].embedding->kind == Embedding::Kind::declared) declared.push_back(i);
    const auto word = is_placed[i] ? std::nullopt : find_stage_word(shaders[i].label);
    if (word) namesakes[{scopes[i], word->rest}].push_back(i);
  }
  for (const auto& [name, members] : namesakes) add(as_program(shaders, members), nullptr);
  if (std::ranges::none_of(declared, [&](std::size_t i) { return is_placed[i]; })) {
    add(as_program(shaders, declared), nullptr);
  }
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    if (!is_placed[i]) add({i}, materials[i]);
  }
  std::ranges::stable_sort(programs, {},
                           [](const InlineProgram& p) { return std::ranges::min(p.shaders); });
  return programs;
}

}  // namespace esslc::project
