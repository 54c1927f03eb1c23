#include "translator/link/bindings.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "translator/link/leaves.h"
#include "translator/rules/bridge.h"

namespace esslc::link {
namespace {

using ir::Storage;
using ir::VariableId;

// Every Vulkan device has this many locations between the stages.
constexpr std::uint32_t assured_locations = 16;
// WebGL allows far fewer, but may say so only when a program is linked.
constexpr std::uint32_t most_resources = 1024;
constexpr std::uint32_t most_loose_bytes = 1U << 30U;

// The slots of one stage.
constexpr std::uint32_t direct3d_buffers = 14;
constexpr std::uint32_t metal_buffers = 31;
constexpr std::uint32_t sampler_slots = 16;

constexpr Stage both_stages[] = {Stage::vertex, Stage::fragment};

std::uint32_t location_count(const ir::Module& module, Type type) {
  if (!type.holds_struct()) return type.columns() * type.element_count();
  std::uint32_t count = 0;
  for (const ir::Field& field : module[type.structure()].fields) {
    count += location_count(module, field.type);
  }
  return count * type.element_count();
}

std::uint64_t sampler_count(const ir::Module& module, Type type) {
  if (!module.has_sampler(type)) return 0;
  if (type.holds_sampler()) return type.element_count();
  std::uint64_t count = 0;
  for (const ir::Field& field : module[type.structure()].fields) {
    count += sampler_count(module, field.type);
  }
  return count * type.element_count();
}

bool stands_in_for_draw_parameter(const ir::Module& module, VariableId id) {
  return std::ranges::any_of(draw_constants, [&](const DrawConstant& constant) {
    return module.builtin(constant.builtin) == id;
  });
}

bool samples_integers(const ir::Module& module) {
  for (const ir::ExprId id : module.exprs.ids()) {
    const ir::Expr& expr = module[id];
    if (expr.op == ir::Op::builtin && uses_sampler_state(expr.builtin()) &&
        has_state(module[expr.operand(0)].type)) {
      return true;
    }
  }
  return false;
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
  // Each stage has slots of its own. If `is_short`, what the two do not share may have the same.
  Slots(std::uint32_t first, bool is_short, std::optional<std::uint32_t> kept_free = {})
      : next_{first, first}, is_short_(is_short), kept_free_(kept_free) {}

  std::uint32_t take(PerStage<bool> stages, std::uint32_t count = 1) {
    if (!is_short_) stages = {true, true};
    std::uint32_t slot = std::max(stages[0] ? next_[0] : 0, stages[1] ? next_[1] : 0);
    if (slot == kept_free_) ++slot;
    for (const Stage stage : both_stages) {
      if (stages[index_of(stage)]) next_[index_of(stage)] = slot + count;
    }
    return slot;
  }

  // When slots are short, what both stages use comes first, so that neither is left with gaps.
  template <class Resource, class Count>
  void take_for(std::vector<Resource>& resources, const Count& count_of) {
    for (const bool is_early : {true, false}) {
      for (Resource& resource : resources) {
        const PerStage<bool> stages = {resource.in(Stage::vertex) != VariableId::none,
                                       resource.in(Stage::fragment) != VariableId::none};
        if (is_early == (!is_short_ || (stages[0] && stages[1]))) {
          resource.binding = take(stages, count_of(resource));
        }
      }
    }
  }

  std::uint32_t end() const { return std::max(next_[0], next_[1]); }

 private:
  PerStage<std::uint32_t> next_;
  bool is_short_;
  std::optional<std::uint32_t> kept_free_;
};

}  // namespace

const Bindings& Binder::bind(const PerStage<StageToBind>& stages, const Options& options) {
  stages_ = stages;
  options_ = &options;
  place_attributes();
  place_varyings();
  find_draw_constants();
  gather_uniforms();
  gather_sampler_states();
  gather_blocks();
  if (options.target == Target::spirv) {
    number_descriptors();
  } else {
    number_slots();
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
    if (match_by_name_.size() < module->names.id_limit()) {
      match_by_name_.resize(module->names.id_limit());
    }
    for (const ir::Declaration& declaration : module->declarations) {
      if (declaration.kind != ir::Declaration::Kind::variable) continue;
      const VariableId id = declaration.variable();
      if (!is_wanted(*module, id, (*module)[id])) continue;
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
  std::vector<PlacedAttribute>& placed = bindings_.attributes;
  placed.clear();
  const ir::Module* module = stages_[0].module;
  if (module == nullptr) return;

  const auto end_of = [&](const PlacedAttribute& attribute) {
    return attribute.location + (*module)[attribute.variable].type.columns();
  };
  const auto place = [&](VariableId id) {
    const ir::Variable& variable = (*module)[id];
    PlacedAttribute attribute{
        id, static_cast<std::uint32_t>(std::max<int>(variable.layout_location, 0))};
    const auto overlaps = [&](const PlacedAttribute& other) {
      return attribute.location < end_of(other) && other.location < end_of(attribute);
    };
    while (variable.layout_location < 0) {
      const auto other = std::ranges::find_if(placed, overlaps);
      if (other == placed.end()) break;
      attribute.location = end_of(*other);
    }
    placed.push_back(attribute);
    if (const int limit = module->limits.max_vertex_attribs;
        std::cmp_greater(end_of(attribute), limit)) {
      diagnostics().abandon(rules::no_attribute_location, variable.location,
                            module->text(variable.name), limit);
    }
  };

  enum class Turn : std::uint8_t { has_location, plain, draw_id };
  const auto inputs = match([](const ir::Module& owner, VariableId, const ir::Variable& variable) {
    return owner.stage == Stage::vertex && variable.storage == Storage::input && variable.is_active;
  });
  for (const Turn turn : {Turn::has_location, Turn::plain, Turn::draw_id}) {
    for (const Shared& input : inputs) {
      const VariableId id = input.in(Stage::vertex);
      Turn own = (*module)[id].layout_location >= 0 ? Turn::has_location : Turn::plain;
      if (id == module->builtin(BuiltinVariable::draw_id)) own = Turn::draw_id;
      if (own == turn) place(id);
    }
  }
}

void Binder::place_varyings() {
  std::vector<PlacedVarying>& varyings = bindings_.varyings;
  varyings.clear();
  const auto is_varying = [](const ir::Module& module, VariableId, const ir::Variable& variable) {
    return variable.storage == (module.stage == Stage::vertex ? Storage::output : Storage::input);
  };
  const ir::Module& last = *stages_[stages_[1].module ? 1 : 0].module;
  for (const Shared& shared : match(is_varying)) {
    if (shared.in(last.stage) == VariableId::none) continue;
    const ir::Variable& variable = last[shared.in(last.stage)];
    if (is_alone() || variable.is_active) {
      varyings.push_back({shared, &variable, location_count(last, variable.type)});
    }
  }
  std::ranges::sort(varyings, {}, [&](const PlacedVarying& varying) {
    return last.text(varying.declaration->name);
  });

  std::uint32_t count = 0;
  for (PlacedVarying& varying : varyings) {
    varying.location = std::exchange(count, count + varying.location_count);
  }
  // Direct3D and Metal do their own packing.
  if (options_->target == Target::spirv && count > assured_locations && count <= most_resources) {
    pack(varyings, count);
  }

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
  for (const DrawConstant& constant : draw_constants) {
    const VariableId id = module->active_builtin(constant.builtin);
    if (id == VariableId::none) continue;
    const bool is_needed = constant.builtin == BuiltinVariable::vertex_id
                               ? options_->target == Target::hlsl
                               : (*module)[id].storage == Storage::uniform;
    if (is_needed) bindings_.draw_constants.push_back(constant);
  }
}

void Binder::gather_uniforms() {
  bindings_.loose_uniforms.clear();
  bindings_.samplers.clear();
  bindings_.reads_loose_uniforms = {};
  const auto is_loose = [](const ir::Module& module, VariableId id, const ir::Variable& variable) {
    return variable.storage == Storage::uniform && variable.is_active &&
           !module.is_block(variable.type) && !stands_in_for_draw_parameter(module, id);
  };
  Placer placer;
  for (const Shared& shared : match(is_loose)) {
    add_loose_uniform(shared, placer);
    if (owner_of(shared).module->has_sampler(variable_of(shared).type)) add_samplers(shared);
  }
  gather_supplied_uniforms(placer);

  if (placer.size() > most_loose_bytes) {
    diagnostics().abandon(rules::spirv_limit, Location::none, most_loose_bytes,
                          "bytes of uniforms");
  }
  bindings_.loose_size = static_cast<std::uint32_t>(placer.size());
  if (const int limit = options_->limits.max_uniform_block_size;
      std::cmp_greater(placer.size(), limit)) {
    diagnostics().report(rules::large_uniform_block, Location::none, placer.size(), limit);
  }
}

// What OpenGL tells a shader, and the other APIs leave to the host.
void Binder::gather_supplied_uniforms(Placer& placer) {
  for (const BuiltinVariable builtin :
       {BuiltinVariable::depth_range, BuiltinVariable::num_samples, BuiltinVariable::view_id}) {
    if (builtin == BuiltinVariable::view_id && options_->target == Target::spirv) continue;
    Shared shared;
    for (const Stage stage : both_stages) {
      if (const ir::Module* module = stages_[index_of(stage)].module) {
        shared.variables[index_of(stage)] = module->active_builtin(builtin);
      }
    }
    if (shared.in(shared.owner()) != VariableId::none) add_loose_uniform(shared, placer);
  }

  bindings_.height_offset.reset();
  const ir::Module* fragment = stages_[1].module;
  if (options_->flip_y && fragment != nullptr &&
      fragment->active_builtin(BuiltinVariable::frag_coord) != VariableId::none) {
    bindings_.height_offset = placer.place(stages_[1].std140->extent_of(float_type));
    bindings_.reads_loose_uniforms[1] = true;
  }
}

void Binder::add_loose_uniform(const Shared& shared, Placer& placer) {
  const Extent extent = owner_of(shared).std140->extent_of(variable_of(shared).type);
  if (extent.size == 0) return;
  bindings_.loose_uniforms.push_back({shared, static_cast<std::uint32_t>(placer.place(extent))});
  for (const Stage stage : both_stages) {
    bindings_.reads_loose_uniforms[index_of(stage)] |= shared.in(stage) != VariableId::none;
  }
}

void Binder::add_samplers(const Shared& shared) {
  const StageToBind& owner = owner_of(shared);
  const ir::Variable& variable = variable_of(shared);
  if (bindings_.samplers.size() + sampler_count(*owner.module, variable.type) > most_resources) {
    owner.diagnostics->abandon(rules::spirv_limit, variable.location, most_resources, "samplers");
  }
  for_each_leaf(*owner.module, *owner.std140, variable, [&](const Leaf& leaf) {
    if (leaf.type.holds_sampler()) {
      bindings_.samplers.push_back({shared, std::string(leaf.name), leaf.type, leaf.precision});
    }
    return true;
  });
}

void Binder::gather_sampler_states() {
  SamplerStates& states = bindings_.sampler_states = {};
  if (options_->target != Target::hlsl) return;
  for (const Stage stage : both_stages) {
    const auto needs_state = [stage](const BoundSampler& sampler) {
      return has_state(sampler.type) && sampler.in(stage) != VariableId::none;
    };
    states.is_read_by[index_of(stage)] = std::ranges::any_of(bindings_.samplers, needs_state) &&
                                         samples_integers(*stages_[index_of(stage)].module);
  }
  if (!states.is_read_by[0] && !states.is_read_by[1]) return;
  for (BoundSampler& sampler : bindings_.samplers) {
    sampler.first_state = states.count;
    if (has_state(sampler.type)) states.count += sampler.type.element_count();
  }
}

void Binder::gather_blocks() {
  bindings_.blocks.clear();
  const auto is_block = [](const ir::Module& module, VariableId, const ir::Variable& variable) {
    return variable.is_active && module.is_block(variable.type);
  };
  for (const Shared& shared : match(is_block)) {
    const ir::Variable& variable = variable_of(shared);
    if (bindings_.blocks.size() + variable.type.element_count() > most_resources) {
      owner_of(shared).diagnostics->abandon(rules::spirv_limit, variable.location, most_resources,
                                            "uniform blocks");
    }
    for (std::uint32_t element = 0; element < variable.type.element_count(); ++element) {
      bindings_.blocks.push_back({shared, element});
    }
  }
}

// Stages that are translated apart take turns, so that their bindings never meet.
void Binder::number_descriptors() {
  const BindingOptions& chosen = options_->bindings;
  const std::uint32_t step = is_alone() ? 2 : 1;
  const std::uint32_t turn = stages_[0].module == nullptr ? 1 : 0;

  std::uint32_t next = chosen.first_uniform_binding + turn;
  const auto take = [&] { return std::exchange(next, next + step); };
  if (bindings_.loose_size != 0) bindings_.loose_binding = take();
  for (BoundBlock& block : bindings_.blocks) block.binding = take();

  const bool shares_set = chosen.sampler_set == chosen.uniform_set;
  const std::uint32_t first_block = chosen.first_uniform_binding + turn;
  const std::uint32_t end_of_blocks = next;
  if (chosen.first_sampler_binding || !shares_set) {
    next = chosen.first_sampler_binding.value_or(0) + turn;
  }
  for (BoundSampler& sampler : bindings_.samplers) {
    sampler.binding = take();
    if (shares_set && sampler.binding >= first_block && sampler.binding < end_of_blocks) {
      owner_of(sampler).diagnostics->abandon(rules::binding_clash, variable_of(sampler).location,
                                             sampler.name, sampler.binding, chosen.sampler_set,
                                             end_of_blocks - step);
    }
  }
}

void Binder::number_slots() {
  const BindingOptions& chosen = options_->bindings;
  const bool is_hlsl = options_->target == Target::hlsl;
  const auto warn_past = [&](std::uint32_t limit, std::uint32_t end, std::string_view kind) {
    if (end <= limit) return;
    diagnostics().report(rules::too_few_slots, Location::none, end, kind,
                         is_hlsl ? "Direct3D 11" : "Metal", limit);
  };

  const std::uint32_t buffer_slots = is_hlsl ? direct3d_buffers : metal_buffers;
  const bool has_loose = bindings_.loose_size != 0;
  const bool has_draw = !bindings_.draw_constants.empty();
  SamplerStates& states = bindings_.sampler_states;
  const std::size_t wanted = bindings_.blocks.size() + (has_loose ? 1 : 0) + (has_draw ? 1 : 0) +
                             (states.count != 0 ? 1 : 0);
  Slots buffers(chosen.first_uniform_binding, chosen.first_uniform_binding + wanted > buffer_slots,
                chosen.draw_id_slot);
  if (has_loose) bindings_.loose_binding = buffers.take(bindings_.reads_loose_uniforms);
  buffers.take_for(bindings_.blocks, [](const BoundBlock&) { return 1U; });
  bindings_.draw_slot = 0;
  if (has_draw) {
    bindings_.draw_slot = chosen.draw_id_slot ? *chosen.draw_id_slot : buffers.take({true, false});
  }
  if (states.count != 0) states.slot = buffers.take(states.is_read_by);
  if (wanted != 0) {
    warn_past(buffer_slots, std::max(buffers.end(), bindings_.draw_slot + 1), "buffer");
  }

  const auto count_of = [](const BoundSampler& sampler) { return sampler.type.element_count(); };
  const std::uint32_t first = chosen.first_sampler_binding.value_or(0);
  std::uint32_t end = first;
  for (const BoundSampler& sampler : bindings_.samplers) end += count_of(sampler);
  Slots samplers(first, end > sampler_slots);
  samplers.take_for(bindings_.samplers, count_of);
  if (end != first) warn_past(sampler_slots, samplers.end(), "sampler");
}

}  // namespace esslc::link
