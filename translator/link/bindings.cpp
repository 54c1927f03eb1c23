#include "translator/link/bindings.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "translator/link/attribute_locations.h"
#include "translator/link/generated_names.h"
#include "translator/link/locations.h"
#include "translator/link/samplers.h"
#include "translator/rules/bridge.h"
#include "translator/target/draw_parameters.h"
#include "translator/target/output_limit.h"

namespace esslc::link {
namespace {

using ir::Storage;
using ir::VariableId;

// Every Vulkan or WebGPU device has this many locations between the stages.
constexpr std::uint32_t assured_locations = 16;
// WebGL allows far fewer, but may say so only when a program is linked.
constexpr std::uint32_t most_resources = 1024;
constexpr std::uint32_t most_loose_bytes = 1U << 30U;

constexpr Stage both_stages[] = {Stage::vertex, Stage::fragment};

constexpr SuppliedUniform supplied_uniforms[] = {
    {BuiltinVariable::depth_range, depth_range_name},
    {BuiltinVariable::num_samples, sample_count_name},
    {BuiltinVariable::view_id, view_index_name},
};

// Whether the vertex shader reads this draw parameter, and will find it in `source`.
bool reads_from(DrawSource source, BuiltinVariable builtin, const ir::Module& vertex,
                const Options& options) {
  const auto* row = std::ranges::find(draw_parameter_rows, builtin, &DrawParameterRow::builtin);
  return vertex.active_builtin(builtin) != VariableId::none &&
         source_of(*row, options.draw_id, std::nullopt) == source;
}

// A matrix or a struct shares its locations with nothing.
std::uint32_t width_of(const PlacedVarying& varying) {
  const Type type = varying.declaration->type;
  return type.holds_struct() || type.columns() > 1 ? 4 : type.rows();
}

// WebGL counts varyings as if they were packed, so too many to have a location each must share.
// Those in one location need the same base type and qualifiers.
void pack(std::span<PlacedVarying> varyings, std::uint32_t unpacked_count) {
  struct Row {
    std::uint32_t used = 0;
    const ir::Variable* first = nullptr;
  };
  std::vector<Row> rows(unpacked_count);
  std::ranges::sort(varyings, std::greater(), [&](const PlacedVarying& varying) {
    return std::tuple(width_of(varying), varying.location_count, unpacked_count - varying.location);
  });
  for (PlacedVarying& varying : varyings) {
    const ir::Variable& own = *varying.declaration;
    const auto has_room = [&](const Row& row) {
      return row.first == nullptr ||
             (row.used + width_of(varying) <= 4 && row.first->type.base() == own.type.base() &&
              row.first->interpolation == own.interpolation && row.first->sampling == own.sampling);
    };
    const auto taken = std::ranges::search_n(rows, varying.location_count, true, {}, has_room);
    varying.location = static_cast<std::uint32_t>(taken.begin() - rows.begin());
    varying.component = std::ranges::max(taken, {}, &Row::used).used;
    std::ranges::fill(taken, Row{varying.component + width_of(varying), &own});
  }
}

// Hands out HLSL's registers or MSL's indices of one kind.
class Slots {
 public:
  // Each stage has slots of its own. If slots are scarce, a resource of the vertex shader alone and
  // one of the fragment shader alone may have the same number.
  Slots(std::uint32_t first, bool is_scarce, std::optional<std::uint32_t> kept_free = {})
      : next_{first, first}, is_scarce_(is_scarce), kept_free_(kept_free) {}

  std::uint32_t take(PerStage<bool> stages, std::uint32_t count = 1) {
    if (!is_scarce_) stages = {true, true};
    std::uint32_t slot = std::max(stages[0] ? next_[0] : 0, stages[1] ? next_[1] : 0);
    if (slot == kept_free_) ++slot;
    for (const Stage stage : both_stages) {
      if (stages[index_of(stage)]) next_[index_of(stage)] = slot + count;
    }
    return slot;
  }

  // When slots are scarce, what both stages use comes first, so that neither is left with gaps.
  template <class Resource, class Count>
  void take_for(std::vector<Resource>& resources, const Count& count_of) {
    for (const bool is_early : {true, false}) {
      for (Resource& resource : resources) {
        const PerStage<bool> stages = resource.stages();
        if (is_early == (!is_scarce_ || (stages[0] && stages[1]))) {
          resource.binding = take(stages, count_of(resource));
        }
      }
    }
  }

  std::uint32_t end() const { return std::max(next_[0], next_[1]); }

 private:
  PerStage<std::uint32_t> next_;
  bool is_scarce_;
  std::optional<std::uint32_t> kept_free_;
};

}  // namespace

const Bindings& Binder::bind(const PerStage<StageToBind>& stages, const Options& options) {
  stages_ = stages;
  options_ = &options;
  target_ = &row_of(options.target);
  for (const std::size_t i : {0, 1}) {
    if (stages[i].module == nullptr) continue;
    layouts_[i].emplace(*stages[i].module);
    footprints_[i].emplace(*stages[i].module);
  }
  place_attributes();
  place_varyings();
  find_draw_constants();
  gather_uniforms();
  gather_sampler_states();
  gather_blocks();
  if (target_->slots) {
    number_slots(*target_->slots);
  } else {
    number_descriptors();
  }
  return bindings_;
}

// Pairs the wanted globals of the two stages by name. The vertex shader's come first.
template <class Predicate>
std::span<const Shared> Binder::match(const Predicate& is_wanted) {
  const auto name_of = [](const ir::Module& module, const ir::Variable& variable) {
    const bool is_block = module.is_block(variable.type);
    return index_of(is_block ? module[variable.type.structure()].name : variable.name);
  };
  matches_.clear();
  for (const Stage stage : both_stages) {
    const ir::Module* module = stages_[index_of(stage)].module;
    if (module == nullptr) continue;
    if (match_by_name_.size() < module->names().id_limit()) {
      match_by_name_.resize(module->names().id_limit());
    }
    for (const ir::Declaration& declaration : module->declarations) {
      if (declaration.kind != ir::Declaration::Kind::variable) continue;
      const VariableId id = declaration.variable();
      if (!is_wanted(*module, (*module)[id])) continue;
      std::uint32_t& position = match_by_name_[name_of(*module, (*module)[id])];
      if (position == 0) {
        matches_.emplace_back();
        position = static_cast<std::uint32_t>(matches_.size());
      }
      matches_[position - 1].variables[index_of(stage)] = id;
    }
  }
  for (const Shared& shared : matches_) {
    match_by_name_[name_of(*owner_of(shared).module, variable_of(shared))] = 0;
  }
  return matches_;
}

const ir::Variable& Binder::variable_of(const Shared& shared) const {
  return (*owner_of(shared).module)[shared.in(shared.owner())];
}

void Binder::place_attributes() {
  bindings_.attributes.clear();
  bindings_.draw_id_location.reset();
  const ir::Module* module = stages_[0].module;
  if (module == nullptr) return;

  Locations locations;
  const auto place = [&](const ir::Variable& attribute, std::string_view name) {
    int location = attribute.layout_location;
    if (location < 0) {
      location = locations.claim_any(attribute);
    } else {
      locations.claim(attribute, location);
    }
    if (const int limit = module->limits.max_vertex_attribs;
        location + location_count(attribute.type) > limit) {
      diagnostics().abandon(rules::no_attribute_location, attribute.location, name, limit);
    }
    return static_cast<std::uint32_t>(location);
  };

  const auto inputs = match([](const ir::Module& owner, const ir::Variable& variable) {
    return owner.stage == Stage::vertex && variable.storage == Storage::input && variable.is_active;
  });
  // The draw ID comes after the shader's own attributes.
  const bool has_draw_id =
      reads_from(DrawSource::attribute, BuiltinVariable::draw_id, *module, *options_);
  ir::Variable draw_id{.type = int_type};
  if (const auto chosen = chosen_location(*options_, options_->draw_id_name);
      chosen && has_draw_id) {
    draw_id.layout_location = static_cast<std::int16_t>(*chosen);
  }
  for (const bool has_location : {true, false}) {
    for (const Shared& input : inputs) {
      const ir::Variable& attribute = variable_of(input);
      if ((attribute.layout_location >= 0) != has_location) continue;
      bindings_.attributes.push_back(
          {input.in(Stage::vertex), place(attribute, module->text(attribute.name))});
    }
    if (has_draw_id && (draw_id.layout_location >= 0) == has_location) {
      bindings_.draw_id_location = place(draw_id, options_->draw_id_name);
    }
  }
}

void Binder::place_varyings() {
  std::vector<PlacedVarying>& varyings = bindings_.varyings;
  varyings.clear();
  const auto is_varying = [](const ir::Module& module, const ir::Variable& variable) {
    return variable.storage == (module.stage == Stage::vertex ? Storage::output : Storage::input);
  };
  const ir::Module& last = *stages_[stages_[1].module ? 1 : 0].module;
  for (const Shared& shared : match(is_varying)) {
    if (shared.in(last.stage) == VariableId::none) continue;
    const ir::Variable& variable = last[shared.in(last.stage)];
    if (is_alone() || variable.is_active) {
      varyings.push_back(
          {shared, &variable, static_cast<std::uint32_t>(footprint_of(shared).vectors)});
    }
  }
  std::ranges::sort(varyings, {}, [&](const PlacedVarying& varying) {
    return last.text(varying.declaration->name);
  });

  std::uint32_t count = 0;
  for (PlacedVarying& varying : varyings) {
    varying.location = std::exchange(count, count + varying.location_count);
  }
  if (!target_->lacks(Gap::shared_locations) && count > assured_locations &&
      count <= most_resources) {
    pack(varyings, count);
  }

  const auto length_read = [&](BuiltinVariable distances) {
    const VariableId id = last.active_builtin(distances);
    return is_alone() || id == VariableId::none ? 0 : last[id].type.length();
  };
  bindings_.distances_read = {length_read(BuiltinVariable::clip_distance),
                              length_read(BuiltinVariable::cull_distance)};

  if (is_alone() && !varyings.empty()) {
    diagnostics()
        .report(rules::unlinked_varyings, Location::none,
                last.stage == Stage::vertex ? "fragment" : "vertex")
        .help("translate the two stages together, and they always match");
  }
}

void Binder::find_draw_constants() {
  bindings_.draw_constants.clear();
  const ir::Module* module = stages_[0].module;
  if (module == nullptr) return;
  const bool rebases_instances =
      target_->has(Convention::base_instance_from_host) &&
      module->active_builtin(BuiltinVariable::instance_id) != VariableId::none;
  for (const DrawConstant& constant : draw_constants) {
    const bool is_needed =
        constant.builtin == BuiltinVariable::vertex_id
            ? target_->has(Convention::vertex_id_from_zero) &&
                  module->active_builtin(constant.builtin) != VariableId::none
            : reads_from(DrawSource::uniform, constant.builtin, *module, *options_);
    if (is_needed || (rebases_instances && constant.builtin == BuiltinVariable::base_instance)) {
      bindings_.draw_constants.push_back(constant);
    }
  }
}

void Binder::gather_uniforms() {
  bindings_.loose_uniforms.clear();
  bindings_.samplers.clear();
  bindings_.reads_loose_uniforms = {};
  const auto is_loose = [](const ir::Module& module, const ir::Variable& variable) {
    return variable.storage == Storage::uniform && variable.is_active &&
           !module.is_block(variable.type);
  };
  Placer placer;
  for (const Shared& shared : match(is_loose)) {
    add_loose_uniform(shared, nullptr, placer);
    if (owner_of(shared).module->has_sampler(variable_of(shared).type)) add_samplers(shared);
  }
  gather_supplied_uniforms(placer);

  if (placer.size() > most_loose_bytes) {
    diagnostics().abandon(output_limit(*target_), Location::none, most_loose_bytes,
                          "bytes of uniforms");
  }
  bindings_.loose_size = static_cast<std::uint32_t>(placer.size());
  if (const int limit = options_->limits.max_uniform_block_size;
      std::cmp_greater(placer.size(), limit)) {
    diagnostics().report(rules::large_uniform_block, Location::none, placer.size(), limit);
  }
}

void Binder::gather_supplied_uniforms(Placer& placer) {
  for (const SuppliedUniform& supplied : supplied_uniforms) {
    if (supplied.builtin == BuiltinVariable::view_id && !target_->lacks(Gap::view_index)) continue;
    Shared shared;
    for (const Stage stage : both_stages) {
      if (const ir::Module* module = stages_[index_of(stage)].module) {
        shared.variables[index_of(stage)] = module->active_builtin(supplied.builtin);
      }
    }
    if (shared.in(shared.owner()) != VariableId::none) add_loose_uniform(shared, &supplied, placer);
  }

  bindings_.height_offset.reset();
  const ir::Module* fragment = stages_[1].module;
  if (fragment != nullptr && options_->flip_y != fragment->has_upper_left_origin &&
      fragment->active_builtin(BuiltinVariable::frag_coord) != VariableId::none) {
    bindings_.height_offset = placer.place(layouts_[1]->extent_of(float_type));
    bindings_.reads_loose_uniforms[1] = true;
  }
}

void Binder::add_loose_uniform(const Shared& shared, const SuppliedUniform* supplied,
                               Placer& placer) {
  const Extent extent = layouts_[index_of(shared.owner())]->extent_of(variable_of(shared).type);
  if (extent.size == 0) return;
  bindings_.loose_uniforms.push_back(
      {shared, static_cast<std::uint32_t>(placer.place(extent)), supplied});
  for (const Stage stage : both_stages) {
    bindings_.reads_loose_uniforms[index_of(stage)] |= shared.in(stage) != VariableId::none;
  }
}

void Binder::add_samplers(const Shared& shared) {
  const StageToBind& owner = owner_of(shared);
  const ir::Variable& variable = variable_of(shared);
  if (bindings_.samplers.size() + footprint_of(shared).samplers > most_resources) {
    owner.diagnostics->abandon(output_limit(*target_), variable.location, most_resources,
                               "samplers");
  }
  const std::string name(owner.module->text(variable.name));
  for (const SamplerPart& part : samplers_in(*owner.module, variable)) {
    bindings_.samplers.push_back({shared, name + part.path, part.type});
  }
}

void Binder::gather_sampler_states() {
  SamplerStates& states = bindings_.sampler_states = {};
  if (!target_->lacks(Gap::integer_sampling)) return;
  for (const Stage stage : both_stages) {
    const auto needs_state = [&](const BoundSampler& sampler) {
      return has_state(sampler.type, *target_) && sampler.in(stage) != VariableId::none;
    };
    const ir::Module* module = stages_[index_of(stage)].module;
    states.is_read_by[index_of(stage)] =
        std::ranges::any_of(bindings_.samplers, needs_state) &&
        (module->features.contains(ir::Feature::integer_look_up) ||
         (target_->has(Convention::shadow_levels_by_fetch) && has_shadow_by_fetch(*module)));
  }
  if (!states.is_read_by[0] && !states.is_read_by[1]) return;
  for (BoundSampler& sampler : bindings_.samplers) {
    sampler.first_state = states.count;
    if (has_state(sampler.type, *target_)) states.count += sampler.type.element_count();
  }
}

void Binder::gather_blocks() {
  bindings_.blocks.clear();
  const auto is_block = [](const ir::Module& module, const ir::Variable& variable) {
    return variable.is_active && module.is_block(variable.type);
  };
  for (const Shared& shared : match(is_block)) {
    const ir::Variable& variable = variable_of(shared);
    if (bindings_.blocks.size() + variable.type.element_count() > most_resources) {
      owner_of(shared).diagnostics->abandon(output_limit(*target_), variable.location,
                                            most_resources, "uniform blocks");
    }
    for (std::uint32_t element = 0; element < variable.type.element_count(); ++element) {
      bindings_.blocks.push_back({shared, element});
    }
  }
}

// Unlinked stages must not collide: vertex bindings are even, fragment bindings odd.
void Binder::number_descriptors() {
  const BindingOptions& chosen = options_->bindings;
  const std::uint32_t step = bindings_.binding_step = is_alone() ? 2 : 1;
  const std::uint32_t parity = stages_[0].module == nullptr ? 1 : 0;

  std::uint32_t next = chosen.first_uniform_binding + parity;
  const auto take = [&](std::uint32_t count = 1) {
    return std::exchange(next, next + count * step);
  };
  if (bindings_.loose_size != 0) bindings_.loose_binding = take();
  for (BoundBlock& block : bindings_.blocks) block.binding = take();
  if (!target_->has_push_constants() && !bindings_.draw_constants.empty()) {
    bindings_.draw_slot = take();
  }
  if (bindings_.sampler_states.count != 0) bindings_.sampler_states.slot = take();

  const bool shares_set = chosen.sampler_set == chosen.uniform_set;
  const std::uint32_t first_block = chosen.first_uniform_binding + parity;
  const std::uint32_t end_of_blocks = next;
  if (chosen.first_sampler_binding || !shares_set) {
    next = chosen.first_sampler_binding.value_or(0) + parity;
  }
  for (BoundSampler& sampler : bindings_.samplers) {
    const bool is_apart = target_->has(Convention::samplers_apart);
    sampler.binding = take(is_apart ? sampler.type.element_count() : 1);
    if (is_apart) sampler.sampler_binding = take(sampler.type.element_count());
    const std::uint32_t shared = std::max(sampler.binding, first_block);
    if (shares_set && shared < std::min(next, end_of_blocks)) {
      owner_of(sampler).diagnostics->abandon(rules::binding_clash, variable_of(sampler).location,
                                             sampler.name, shared, chosen.sampler_set,
                                             end_of_blocks - step);
    }
  }
}

void Binder::number_slots(const SlotLimits& limits) {
  const BindingOptions& chosen = options_->bindings;
  const auto warn_past = [&](std::uint32_t limit, std::uint32_t end, std::string_view kind) {
    if (end <= limit) return;
    diagnostics().report(rules::too_few_slots, Location::none, end, kind, limits.api, limit);
  };

  const bool has_loose = bindings_.loose_size != 0;
  const bool has_draw = !bindings_.draw_constants.empty();
  SamplerStates& states = bindings_.sampler_states;
  const std::size_t wanted = bindings_.blocks.size() + (has_loose ? 1 : 0) + (has_draw ? 1 : 0) +
                             (states.count != 0 ? 1 : 0);
  Slots buffers(chosen.first_uniform_binding,
                chosen.first_uniform_binding + wanted > limits.buffers, chosen.draw_id_slot);
  if (has_loose) bindings_.loose_binding = buffers.take(bindings_.reads_loose_uniforms);
  buffers.take_for(bindings_.blocks, [](const BoundBlock&) { return 1U; });
  bindings_.draw_slot = 0;
  if (has_draw) {
    bindings_.draw_slot = chosen.draw_id_slot ? *chosen.draw_id_slot : buffers.take({true, false});
  }
  if (states.count != 0) states.slot = buffers.take(states.is_read_by);
  if (wanted != 0) {
    warn_past(limits.buffers, std::max(buffers.end(), bindings_.draw_slot + 1), "buffer");
  }

  const auto count_of = [](const BoundSampler& sampler) { return sampler.type.element_count(); };
  const std::uint32_t first = chosen.first_sampler_binding.value_or(0);
  std::uint32_t end = first;
  for (const BoundSampler& sampler : bindings_.samplers) end += count_of(sampler);
  Slots samplers(first, end > limits.samplers);
  samplers.take_for(bindings_.samplers, count_of);
  if (end != first) warn_past(limits.samplers, samplers.end(), "sampler");
}

}  // namespace esslc::link
