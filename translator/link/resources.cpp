#include "translator/link/resources.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "translator/link/activity.h"
#include "translator/link/footprint.h"
#include "translator/link/layout.h"
#include "translator/link/locations.h"
#include "translator/link/packing.h"
#include "translator/rules/link.h"

namespace esslc::link {
namespace {

using enum BuiltinVariable;
using ir::Variable;
using ir::VariableId;

// The built-in variables that a browser counts as if the shader had declared them.
constexpr BuiltinVariable builtin_uniforms[] = {depth_range, num_samples, draw_id, base_vertex,
                                                base_instance};
constexpr BuiltinVariable builtin_varyings[] = {point_size, clip_distance,   cull_distance,
                                                frag_coord, front_facing,    point_coord,
                                                sample_id,  sample_position, sample_mask_in};

// A sum that remembers its largest term, which is the best place to start saving.
struct Tally {
  std::uint64_t sum = 0;
  std::uint64_t largest = 0;
  Location location = Location::none;

  void add(std::uint64_t amount, Location where) {
    sum += amount;
    if (amount <= largest) return;
    largest = amount;
    location = where;
  }
  bool exceeds(int limit) const { return sum != 0 && std::cmp_greater(sum, limit); }
};

struct StageLimits {
  int vectors;
  int samplers;
  int blocks;
};

StageLimits limits_of_stage(const ir::Module& module) {
  const Limits& limits = module.limits;
  if (module.stage == Stage::vertex) {
    return {limits.max_vertex_uniform_vectors, limits.max_vertex_texture_image_units,
            limits.max_vertex_uniform_blocks};
  }
  return {limits.max_fragment_uniform_vectors, limits.max_texture_image_units,
          limits.max_fragment_uniform_blocks};
}

struct Shader {
  explicit Shader(const Interface& stage) : globals(stage) {}

  const Interface& globals;
  const ir::Module& module = globals.module;
  Activity activity{module};
};

class ResourceCheck {
 public:
  ResourceCheck(const Interface* vertex, const Interface* fragment, Diagnostics& diagnostics)
      : first_module_((vertex != nullptr ? vertex : fragment)->module),
        limits_(first_module_.limits),
        diagnostics_(diagnostics) {
    if (vertex != nullptr) vertex_.emplace(*vertex);
    if (fragment != nullptr) fragment_.emplace(*fragment);
  }

  void run() {
    check_all();
    if (!is_over_) return;
    if (vertex_) vertex_->activity.leave_out_dead_code();
    if (fragment_) fragment_->activity.leave_out_dead_code();
    is_estimate_ = false;
    check_all();
  }

 private:
  void check_all() {
    if (vertex_) check_attributes();
    check_varyings();
    Tally samplers;
    if (vertex_) check_uniforms(*vertex_, samplers);
    if (fragment_) check_uniforms(*fragment_, samplers);
    if (samplers.exceeds(limits_.max_combined_texture_image_units) && must_report()) {
      diagnostics_.report(rules::too_many_samplers, samplers.location, "program", samplers.sum,
                          limits_.max_combined_texture_image_units);
    }
  }

  // The first round, which counts dead code too, only finds out whether a second is needed.
  bool must_report() {
    is_over_ = true;
    return !is_estimate_;
  }

  // In ESSL 3.00 an attribute takes its locations even if nothing reads it.
  void check_attributes() {
    const ir::Module& module = vertex_->module;
    const int limit = limits_.max_vertex_attribs;
    Locations locations;
    for (const VariableId id : vertex_->globals.inputs) {
      if (module[id].layout_location >= 0) place_attribute(module[id], locations);
    }
    for (const VariableId id : vertex_->globals.inputs) {
      const Variable& attribute = module[id];
      if (attribute.layout_location >= 0 ||
          (module.version != 300 && !vertex_->activity.contains(id))) {
        continue;
      }
      if (locations.claim_any(attribute) + location_count(attribute.type) <= limit) continue;
      if (must_report()) {
        diagnostics_.report(rules::too_many_attributes, attribute.location, text(attribute.name),
                            limit);
      }
      return;
    }
  }

  void place_attribute(const Variable& attribute, Locations& locations) {
    const std::int64_t last = attribute.layout_location + location_count(attribute.type) - 1;
    if (last >= limits_.max_vertex_attribs && must_report()) {
      diagnostics_.report(rules::attribute_past_last_location, attribute.location,
                          text(attribute.name), last, limits_.max_vertex_attribs);
    }
    const auto [holder, location] = locations.claim(attribute, attribute.layout_location);
    if (holder != nullptr && must_report()) {
      diagnostics_
          .report(rules::attribute_location_taken, attribute.location, text(attribute.name),
                  text(holder->name), location)
          .note(holder->location, "the other is declared here");
    }
  }

  // A varying takes room if the fragment shader names it, even in dead code. Chromium takes the
  // structs first, by name.
  std::vector<const Variable*> declared_varyings() const {
    std::vector<const Variable*> structs;
    std::vector<const Variable*> varyings;
    if (!fragment_) return varyings;
    for (const VariableId id : vertex_ ? vertex_->globals.outputs : fragment_->globals.inputs) {
      const Variable* input = fragment_->globals.find(first_module_[id].name, ir::Storage::input);
      if (input != nullptr && input->is_used) {
        (input->type.holds_struct() ? structs : varyings).push_back(input);
      }
    }
    std::ranges::sort(structs, {}, [this](const Variable* varying) { return text(varying->name); });
    varyings.insert(varyings.begin(), structs.begin(), structs.end());
    return varyings;
  }

  const Shader* first_user_of(BuiltinVariable which) const {
    const auto uses_it = [which](const std::optional<Shader>& shader) {
      return shader && shader->activity.contains(shader->module.builtin(which));
    };
    if (uses_it(vertex_)) return &*vertex_;
    return uses_it(fragment_) ? &*fragment_ : nullptr;
  }

  void check_varyings() {
    std::vector<Type> types;
    std::vector<const Variable*> owners;
    std::size_t fields = 0;
    const auto add = [&](const ir::Module& module, const Variable& varying) {
      // More than the grid has components is enough to show that they do not fit.
      if (std::cmp_greater(types.size() / 4, limits_.max_varying_vectors)) return;
      if (varying.type.holds_struct()) {
        for (const ir::Field& field : module[varying.type.structure()].fields) {
          types.push_back(field.type);
        }
        fields = types.size();
      } else {
        types.push_back(varying.type);
      }
      owners.resize(types.size(), &varying);
    };
    for (const Variable* varying : declared_varyings()) add(fragment_->module, *varying);
    for (const BuiltinVariable which : builtin_varyings) {
      if (const Shader* user = first_user_of(which)) add(user->module, *user->globals.find(which));
    }
    const std::optional<std::size_t> unpacked =
        first_unpacked(types, limits_.max_varying_vectors, fields);
    if (unpacked && must_report()) {
      diagnostics_.report(rules::too_many_varyings, owners[*unpacked]->location,
                          text(owners[*unpacked]->name), limits_.max_varying_vectors);
    }
  }

  void check_uniforms(const Shader& shader, Tally& program_samplers) {
    const StageLimits limits = limits_of_stage(shader.module);
    const std::string_view stage = name_of(shader.module.stage);
    Footprints footprints(shader.module);
    Tally vectors;
    Tally samplers;
    const auto count = [&](VariableId id) {
      if (!shader.activity.contains(id)) return;
      const Footprint footprint = footprints.of(shader.module[id].type);
      vectors.add(footprint.vectors, shader.module[id].location);
      samplers.add(footprint.samplers, shader.module[id].location);
    };
    for (const VariableId id : shader.globals.uniforms) count(id);
    for (const BuiltinVariable which : builtin_uniforms) count(shader.module.builtin(which));

    if (vectors.exceeds(limits.vectors) && must_report()) {
      diagnostics_
          .report(rules::too_many_uniforms, vectors.location, stage, vectors.sum, limits.vectors)
          .help("each scalar, vector and matrix column takes one, in every element of an array");
    }
    if (!samplers.exceeds(limits.samplers)) {
      program_samplers.add(samplers.sum, samplers.location);
    } else if (must_report()) {
      diagnostics_.report(rules::too_many_samplers, samplers.location,
                          std::string(stage) + " shader", samplers.sum, limits.samplers);
    }
    check_blocks(shader, limits.blocks);
  }

  void check_blocks(const Shader& shader, int limit) {
    Std140 std140(shader.module);
    Tally blocks;
    for (const VariableId id : shader.globals.blocks) {
      const Variable& block = shader.module[id];
      if (!is_active_block(shader.module, block)) continue;
      const ir::Struct& members = shader.globals.struct_of(block);
      blocks.add(block.type.element_count(), members.location);
      const bool is_checked_already = shader.module.stage == Stage::fragment && vertex_ &&
                                      vertex_->globals.find_block(members.name) != nullptr;
      if (is_checked_already) continue;
      const std::uint64_t size = std140.place_fields(block.type.structure()).end();
      if (std::cmp_greater(size, limits_.max_uniform_block_size) && must_report()) {
        diagnostics_.report(rules::uniform_block_too_large, members.location, text(members.name),
                            size, limits_.max_uniform_block_size);
      }
    }
    if (blocks.exceeds(limit) && must_report()) {
      diagnostics_.report(rules::too_many_uniform_blocks, blocks.location,
                          name_of(shader.module.stage), blocks.sum, limit);
    }
  }

  std::string_view text(NameId name) const { return first_module_.text(name); }

  std::optional<Shader> vertex_;
  std::optional<Shader> fragment_;
  const ir::Module& first_module_;  // the vertex shader, if there is one
  const Limits& limits_;
  Diagnostics& diagnostics_;
  bool is_estimate_ = true;
  bool is_over_ = false;
};

}  // namespace

void check_resources(const Interface* vertex, const Interface* fragment, Diagnostics& diagnostics) {
  ResourceCheck(vertex, fragment, diagnostics).run();
}

}  // namespace esslc::link
