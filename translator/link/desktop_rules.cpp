#include "translator/link/desktop_rules.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "translator/link/comparison.h"
#include "translator/rules/link.h"

namespace esslc::link {
namespace {

void grow_arrays_to_match(ir::Module& module, const ir::Module& other) {
  if (module.implicitly_sized.empty()) return;
  const Interface others(other);
  for (const ir::VariableId id : module.implicitly_sized) {
    ir::Variable& array = module[id];
    const ir::Variable* namesake =
        array.storage > ir::Storage::global ? others.find(array.name) : nullptr;
    if (namesake == nullptr || namesake->name != array.name) continue;
    array.type = array.type.array_of(std::max(array.type.length(), namesake->type.length()));
  }
  module.retype_references();
}

void match_varying_blocks(const ir::Module& vertex, const ir::Module& fragment,
                          Diagnostics& diagnostics) {
  std::unordered_map<NameId, StructId> outputs;
  for (const ir::VariableId id : vertex.varying_blocks) {
    outputs[vertex[vertex[id].type.structure()].name] = vertex[id].type.structure();
  }
  Comparison comparison(vertex, fragment);
  for (const ir::VariableId id : fragment.varying_blocks) {
    const StructId input = fragment[id].type.structure();
    const auto output = outputs.find(fragment[input].name);
    if (output == outputs.end()) continue;
    if (const auto mismatch = comparison.of_members(output->second, input, Precisions::ignored)) {
      diagnostics
          .report(*mismatch->rule, mismatch->fragment.location,
                  std::string(fragment.text(output->first)) + mismatch->path,
                  mismatch->fragment.text, mismatch->vertex.text)
          .note(mismatch->vertex.location, "the vertex shader's declaration");
    }
  }
}

void match_defaults(const ir::Module& vertex, const ir::Module& fragment,
                    Diagnostics& diagnostics) {
  std::unordered_map<NameId, ir::UniformDefault> defaults;
  for (const ir::UniformDefault& each : vertex.uniform_defaults) {
    defaults[vertex[each.uniform].name] = each;
  }
  for (const auto [id, values] : fragment.uniform_defaults) {
    const auto other = defaults.find(fragment[id].name);
    if (other == defaults.end()) continue;
    const ir::Variable& namesake = vertex[other->second.uniform];
    const std::span ours(values, fragment.scalar_count(fragment[id].type));
    const std::span theirs(other->second.values, vertex.scalar_count(namesake.type));
    if (std::ranges::equal(ours, theirs, {}, &ir::Scalar::bits, &ir::Scalar::bits)) continue;
    diagnostics
        .report(rules::link_default_mismatch, fragment[id].location, fragment.text(namesake.name))
        .note(namesake.location, "the vertex shader's declaration");
  }
}

}  // namespace

void share_array_lengths(ir::Module& vertex, ir::Module& fragment) {
  grow_arrays_to_match(vertex, fragment);
  grow_arrays_to_match(fragment, vertex);
}

const ir::Variable* find_by_location(const Interface& vertex, const ir::Variable& input) {
  if (input.layout_location < 0) return nullptr;
  for (const ir::VariableId id : vertex.outputs) {
    if (vertex.module[id].layout_location == input.layout_location) return &vertex.module[id];
  }
  return nullptr;
}

void match_desktop_interfaces(const Interface& vertex, const Interface& fragment,
                              Diagnostics& diagnostics) {
  match_varying_blocks(vertex.module, fragment.module, diagnostics);
  match_defaults(vertex.module, fragment.module, diagnostics);
}

}  // namespace esslc::link
