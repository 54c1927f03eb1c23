#include "translator/passes/invariance.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/rules/target.h"
#include "translator/target/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

bool invariance_must_match(std::optional<Dialect> dialect) {
  return dialect && dialect->version < (dialect->is_es ? 300 : 420);
}

bool sampling_must_match(std::optional<Dialect> dialect) {
  return dialect && dialect->version < (dialect->is_es ? 300 : 430);
}

// Visits the inputs or the outputs, built-in and declared.
template <class Visit>
void for_each_of(AnyModule auto& module, Storage storage, const Visit& visit) {
  for (const VariableId id : module.builtins) {
    if (id != VariableId::none && module[id].storage == storage) visit(module[id]);
  }
  for (const Declaration line : module.declarations) {
    if (line.kind != Declaration::Kind::variable) continue;
    if (module[line.variable()].storage == storage) visit(module[line.variable()]);
  }
}

bool is_invariant_varying(const Variable& output) {
  return output.is_invariant && output.builtin == BuiltinVariable::none;
}

void repeat_in_fragment(const Module& vertex, Module& fragment) {
  std::vector<NameId> names;
  for_each_of(vertex, Storage::output, [&](const Variable& output) {
    if (is_invariant_varying(output)) names.push_back(output.name);
  });
  if (names.empty()) return;
  std::ranges::sort(names);
  for_each_of(fragment, Storage::input, [&](Variable& input) {
    input.is_invariant = std::ranges::binary_search(names, input.name);
  });
}

// Only the fragment shader's `centroid` or `sample` has an effect, so the vertex shader follows it.
void copy_sampling_to_vertex(Module& vertex, const Module& fragment) {
  std::unordered_map<NameId, Sampling> off_centre;
  for_each_of(fragment, Storage::input, [&](const Variable& input) {
    if (input.sampling != Sampling::centre) off_centre.emplace(input.name, input.sampling);
  });
  for_each_of(vertex, Storage::output, [&](Variable& output) {
    const auto found = off_centre.find(output.name);
    output.sampling = found == off_centre.end() ? Sampling::centre : found->second;
  });
}

void drop_from_varyings(Module& vertex, Dialect dialect, Diagnostics& diagnostics) {
  for_each_of(vertex, Storage::output, [&](Variable& output) {
    if (!is_invariant_varying(output)) return;
    output.is_invariant = false;
    diagnostics
        .report(rules::invariant_dropped, output.location, name_of(dialect),
                vertex.text(output.name))
        .help("translate the two stages together");
  });
}

void drop_disallowed_invariance(Module& fragment, std::optional<Dialect> dialect) {
  if (dialect == Dialect{100, true}) return;
  for_each_of(fragment, Storage::input, [&](Variable& input) {
    input.is_invariant = is_invariant_varying(input) && invariance_must_match(dialect);
  });
  // The dialect may lack a built-in output that nothing uses.
  for_each_of(fragment, Storage::output, [&](Variable& output) {
    output.is_invariant &= output.is_active && !(dialect && dialect->is_legacy());
  });
}

}  // namespace

void settle_invariance(Module* vertex, Module* fragment, Target target, Diagnostics& diagnostics) {
  const int version = (vertex != nullptr ? vertex : fragment)->version;
  const std::optional<Dialect> dialect = row_of(target, version).dialect;
  if (fragment != nullptr) drop_disallowed_invariance(*fragment, dialect);
  if (vertex == nullptr) return;

  if (fragment != nullptr && version != 100 && sampling_must_match(dialect)) {
    copy_sampling_to_vertex(*vertex, *fragment);
  }
  if (vertex->is_invariant_all) {
    for_each_of(*vertex, Storage::output, [](Variable& output) { output.is_invariant = true; });
  }
  if (version == 100 || !invariance_must_match(dialect)) return;
  // Such a fragment shader has had to say it too.
  if (fragment == nullptr && vertex->is_desktop() && !vertex->is_invariant_all) return;
  if (fragment != nullptr) {
    repeat_in_fragment(*vertex, *fragment);
  } else {
    drop_from_varyings(*vertex, *dialect, diagnostics);
  }
}

}  // namespace esslc::passes
