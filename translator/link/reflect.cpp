#include "translator/link/reflect.h"

#include <cmath>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "translator/base/format.h"
#include "translator/link/generated_names.h"
#include "translator/link/interface.h"
#include "translator/link/layout.h"
#include "translator/link/reflection_builder.h"
#include "translator/target/draw_parameters.h"
#include "translator/target/output_names.h"

namespace esslc::link {
namespace {

using ir::Storage;
using ir::Variable;
using ir::VariableId;
using Kind = Global::Kind;

bool is_active(const Variable* variable) { return variable != nullptr && variable->is_active; }

StageUse use_of(PerStage<bool> stages) { return {stages[0], stages[1]}; }

// The shortest decimal that gives this float, so that 0.1 is listed as 0.1.
double shortest_decimal(float value) {
  for (double scale = 1; scale <= 1e12; scale *= 10) {
    const double rounded = std::round(value * scale) / scale;
    if (static_cast<float>(rounded) == value) return rounded;
  }
  return value;
}

// Moves `values` past those of the type.
void append_numbers(const ir::Module& module, Type type, const ir::Scalar*& values,
                    std::vector<double>& numbers) {
  for (std::uint32_t element = 0; element < type.element_count(); ++element) {
    if (type.holds_struct()) {
      for (const ir::Field& field : module[type.structure()].fields) {
        append_numbers(module, field.type, values, numbers);
      }
      continue;
    }
    for (unsigned i = 0; i < type.components(); ++i, ++values) {
      if (type.base() == Base::floating) {
        numbers.push_back(shortest_decimal(values->as_float()));
      } else if (type.base() == Base::integer) {
        numbers.push_back(values->as_int());
      } else {
        numbers.push_back(values->as_uint());
      }
    }
  }
}

// Describes the globals of one module, and each struct that they need once.
class Declarators {
 public:
  Declarators(const ir::Module& module, const Options& options, Description& description)
      : module_(module),
        output_names_(module.names(), module.version, options),
        description_(description),
        layout_(module) {}

  Declarator of(const Variable& global) {
    return of(global.name, NameKind::global, global.type, global.precision, false);
  }

  Declarator of_block(const Variable& block) {
    const StructId id = block.type.structure();
    Declarator declarator = named(module_[id].name, NameKind::global);
    if (block.type.is_array()) declarator.dimensions = {{.length = block.type.length()}};
    // Without an instance name, the members are globals.
    const NameKind kind = block.name == NameId::none ? NameKind::global : NameKind::member;
    declarator.structure = members_of(id, kind, false);
    return declarator;
  }

  std::uint32_t size_of_block(const Variable& block) {
    return static_cast<std::uint32_t>(layout_.place_fields(block.type.structure()).end());
  }

 private:
  Declarator named(NameId name, NameKind kind) const {
    Declarator declarator{std::string(module_.text(name))};
    if (output_names_.clashes(name, kind)) declarator.output_name = output_names_.replacement(name);
    return declarator;
  }

  Declarator of(NameId name, NameKind kind, Type type, Precision precision, bool is_row_major) {
    Declarator declarator = named(name, kind);
    const Extent extent = layout_.extent_of(type, is_row_major);
    if (type.is_array()) {
      declarator.dimensions = {{type.length(), static_cast<std::uint32_t>(extent.array_stride)}};
    }
    if (type.holds_struct()) {
      declarator.structure = members_of(type.structure(), NameKind::member, is_row_major);
      return declarator;
    }
    declarator.type = keyword_of(type);
    declarator.precision = keyword_of(precision);
    declarator.is_opaque = type.holds_sampler();
    declarator.locations = type.columns();
    declarator.components = type.components();
    declarator.matrix_stride = extent.matrix_stride;
    declarator.is_row_major = is_row_major && type.columns() > 1;
    return declarator;
  }

  std::size_t members_of(StructId id, NameKind kind, bool is_inside_row_major) {
    const std::pair key(id, is_inside_row_major);
    if (const auto known = structs_.find(key); known != structs_.end()) return known->second;
    std::vector<Declarator> members;
    members.reserve(module_[id].fields.size());
    Placer placer;
    for (const ir::Field& field : module_[id].fields) {
      const bool is_row_major = is_inside_row_major || field.is_row_major;
      members.push_back(of(field.name, kind, field.type, field.precision, is_row_major));
      members.back().offset =
          static_cast<std::uint32_t>(placer.place(layout_.extent_of(field.type, is_row_major)));
    }
    description_.structs.push_back(std::move(members));
    return structs_[key] = description_.structs.size() - 1;
  }

  const ir::Module& module_;
  OutputNames output_names_;
  Description& description_;
  Std140 layout_;
  std::map<std::pair<StructId, bool>, std::size_t> structs_;
};

// Picks what a browser lists as active, and adds what the bindings add.
class Describer {
 public:
  Describer(PerStage<const ir::Module*> modules, const Bindings* bindings, const Options& options)
      : modules_(modules), bindings_(bindings), options_(options) {
    std::size_t most_globals = 0;
    for (const std::size_t i : {0, 1}) {
      if (modules[i] == nullptr) continue;
      const Interface& stage = interfaces_[i].emplace(*modules[i]);
      declarators_[i].emplace(*modules[i], options, description_);
      most_globals +=
          stage.inputs.size() + stage.outputs.size() + stage.uniforms.size() + stage.blocks.size();
    }
    description_.globals.reserve(most_globals);
  }

  Description run() && {
    if (bindings_ != nullptr) gather_placements();
    if (vertex()) add_vertex_stage(*vertex());
    if (fragment()) add_fragment_stage(*fragment());
    if (bindings_ != nullptr) {
      add_supplied_uniforms();
      add_sampler_states();
      add_draw_constants();
      description_.binding_step = bindings_->binding_step;
      description_.has_flat_varying =
          std::ranges::count(bindings_->varyings, ir::Interpolation::flat,
                             [](const auto& each) { return each.declaration->interpolation; }) != 0;
    }
    return std::move(description_);
  }

 private:
  const std::optional<Interface>& vertex() const { return interfaces_[0]; }
  const std::optional<Interface>& fragment() const { return interfaces_[1]; }
  Declarators& declarators_of(Stage stage) { return *declarators_[index_of(stage)]; }
  const Variable& variable_of(const Shared& shared) const {
    return (*modules_[index_of(shared.owner())])[shared.in(shared.owner())];
  }

  Binding binding_of(std::uint32_t set, std::uint32_t number, std::uint32_t count = 1) const {
    return binding_in(target_, set, number, count);
  }

  void gather_placements() {
    const BindingOptions& chosen = options_.bindings;
    const auto placement_of = [&](const Shared& shared) -> Placement& {
      return placements_[&variable_of(shared)];
    };
    for (const auto& [id, location] : bindings_->attributes) {
      placements_[&(*modules_[0])[id]].location = location;
    }
    for (const PlacedVarying& varying : bindings_->varyings) {
      placement_of(varying) = {varying.location, varying.component};
    }
    for (const LooseUniform& uniform : bindings_->loose_uniforms) {
      placement_of(uniform).loose_offset = uniform.offset;
    }
    for (const BoundSampler& sampler : bindings_->samplers) {
      Binding& binding = placement_of(sampler).bindings.emplace_back(
          binding_of(chosen.sampler_set, sampler.binding, sampler.type.element_count()));
      if (target_.has(Convention::samplers_apart)) {
        binding.sampler_binding = sampler.sampler_binding;
      }
    }
    for (const BoundBlock& block : bindings_->blocks) {
      placement_of(block).bindings.push_back(binding_of(chosen.uniform_set, block.binding));
    }
  }

  // A global that both stages use is known by the first stage's variable.
  Global& add(Kind kind, Declarator&& declarator, const Variable& variable) {
    Global& global = description_.globals.emplace_back();
    static_cast<Declarator&>(global) = std::move(declarator);
    global.kind = kind;
    global.declared_at = variable.location;
    if (variable.layout_location >= 0) global.placement.location = variable.layout_location;
    if (auto placed = placements_.extract(&variable)) global.placement = std::move(placed.mapped());
    return global;
  }
  Global& add(Kind kind, Stage stage, const Variable& variable) {
    return add(kind, declarators_of(stage).of(variable), variable);
  }

  void add_vertex_stage(const Interface& stage) {
    const ir::Module& module = stage.module;
    for (const VariableId id : stage.inputs) {
      if (module[id].is_active) add(Kind::attribute, Stage::vertex, module[id]);
    }
    for (const VariableId id : stage.outputs) add_varying(module, module[id]);
    add_uniforms(stage);

    const std::optional<Dialect> dialect = row_of(options_.target, module.version).dialect;
    for (const DrawParameterRow& row : draw_parameter_rows) {
      if (is_active(stage.find(row.builtin)) || draw_constant_for(row.builtin) != nullptr) {
        add_draw_parameter(row, dialect);
      }
    }
    description_.view_count = static_cast<std::uint32_t>(module.view_count);
    description_.writes_point_size = is_active(stage.find(BuiltinVariable::point_size));
  }

  void add_fragment_stage(const Interface& stage) {
    const ir::Module& module = stage.module;
    if (!vertex()) {
      for (const VariableId id : stage.inputs) add_varying(module, module[id]);
    }
    for (const VariableId id : stage.outputs) {
      if (!module[id].is_active) continue;
      add(Kind::output, Stage::fragment, module[id]).index = module[id].layout_index == 1 ? 1 : 0;
    }
    add_uniforms(stage);
    description_.has_second_source = is_active(stage.find(BuiltinVariable::secondary_frag_color)) ||
                                     is_active(stage.find(BuiltinVariable::secondary_frag_data));
  }

  void add_varying(const ir::Module& module, const Variable& varying) {
    static constexpr std::string_view interpolations[] = {"smooth", "flat", "noperspective"};
    const bool is_read = fragment() && is_active(fragment()->find(varying.name, Storage::input));
    if (!varying.is_active && !is_read) return;
    Global& global = add(Kind::varying, module.stage, varying);
    global.interpolation = interpolations[index_of(varying.interpolation)];
    global.is_invariant = is_invariant(module, varying);
  }

  void add_uniforms(const Interface& stage) {
    const ir::Module& module = stage.module;
    for (const VariableId id : stage.uniforms) {
      const Variable& uniform = module[id];
      const StageUse stages{
          vertex() && is_active(vertex()->find(uniform.name, Storage::uniform)),
          fragment() && is_active(fragment()->find(uniform.name, Storage::uniform))};
      if (!uniform.is_active || (module.stage == Stage::fragment && stages.vertex)) continue;
      Global& global = add(Kind::uniform, module.stage, uniform);
      global.stages = stages;
      if (const ir::Scalar* values = module.default_of(id)) {
        append_numbers(module, uniform.type, values, global.default_value);
      }
    }
    for (const VariableId id : stage.blocks) add_block(module, module[id]);
  }

  void add_block(const ir::Module& module, const Variable& block) {
    const ir::Struct& members = module[block.type.structure()];
    if (!is_active_block(module, block) || !listed_blocks_.insert(members.name).second) return;
    const Variable* in_fragment = fragment() ? fragment()->find_block(members.name) : nullptr;
    const StageUse stages{vertex() && is_active(vertex()->find_block(members.name)),
                          is_active(in_fragment)};
    Declarators& declarators = declarators_of(module.stage);
    const Variable& first_used = !stages.vertex && stages.fragment ? *in_fragment : block;
    Global& global = add(Kind::block, declarators.of_block(block), first_used);
    global.stages = stages;
    global.size = declarators.size_of_block(block);
    global.layout = layout_keyword(members.layout);
    global.has_instance_name = block.name != NameId::none;
  }

  void add_draw_parameter(const DrawParameterRow& row, std::optional<Dialect> dialect) {
    const DrawSource source = draw_constant_for(row.builtin) != nullptr
                                  ? DrawSource::uniform
                                  : source_of(row, options_.draw_id, dialect);
    DrawParameter parameter = draw_parameter_of(row, source, options_);
    if (bindings_ != nullptr) {
      if (parameter.source == DrawParameter::Source::attribute) {
        parameter.location = bindings_->draw_id_location;
      }
      place_among_draw_constants(parameter, row.builtin);
    }
    description_.draw_parameters.push_back(std::move(parameter));
  }

  const DrawConstant* draw_constant_for(BuiltinVariable builtin) const {
    if (bindings_ == nullptr) return nullptr;
    const auto found =
        std::ranges::find(bindings_->draw_constants, builtin, &DrawConstant::builtin);
    return found == bindings_->draw_constants.end() ? nullptr : &*found;
  }

  void place_among_draw_constants(DrawParameter& parameter, BuiltinVariable builtin) const {
    const DrawConstant* found = draw_constant_for(builtin);
    if (found == nullptr) return;
    parameter.offset = found->offset;
    if (target_.slots) parameter.slot = bindings_->draw_slot;
  }

  void add_draw_constants() {
    if (bindings_->draw_constants.empty()) return;
    description_.push_constant_size =
        bindings_->draw_constants.back().offset + sizeof(std::int32_t);
    if (!target_.slots && !target_.has_push_constants()) {
      add_buffer(draw_buffer_name, draw_buffer_size, {.vertex = true},
                 binding_of(options_.bindings.uniform_set, bindings_->draw_slot));
    }
    DrawParameter first_vertex{.builtin = "gl_VertexID", .name = std::string(first_vertex_name)};
    place_among_draw_constants(first_vertex, BuiltinVariable::vertex_id);
    if (first_vertex.offset) description_.draw_parameters.push_back(std::move(first_vertex));
  }

  void add_buffer(std::string_view name, std::uint32_t size, StageUse stages, Binding binding) {
    Global buffer{{std::string(name)}, Kind::block};
    buffer.stages = stages;
    buffer.placement.bindings = {binding};
    buffer.size = size;
    description_.globals.push_back(std::move(buffer));
  }

  Uniform& add_highp_uniform(std::string_view type, StageUse stages) {
    Uniform& uniform = description_.added_uniforms.emplace_back();
    uniform.type = type;
    uniform.precision = "highp";
    uniform.stages = stages;
    return uniform;
  }

  void add_supplied_uniforms() {
    for (const LooseUniform& loose : bindings_->loose_uniforms) {
      if (loose.supplied == nullptr) continue;
      Global& global = add(Kind::uniform, loose.owner(), variable_of(loose));
      global.output_name = loose.supplied->name;
      global.stages = use_of(loose.stages());
      global.is_supplied = true;
    }
    if (bindings_->height_offset) {
      Uniform& height = add_highp_uniform("float", {.fragment = true});
      height.name = height.output_name = height_name;
      height.member = {std::string(loose_block_name), *bindings_->height_offset};
    }
    if (bindings_->loose_size == 0) return;
    add_buffer(loose_block_name, bindings_->loose_size, use_of(bindings_->reads_loose_uniforms),
               binding_of(options_.bindings.uniform_set, bindings_->loose_binding));
  }

  void add_sampler_states() {
    const SamplerStates& states = bindings_->sampler_states;
    if (states.count == 0) return;
    const StageUse stages = use_of(states.is_read_by);
    add_buffer(state_buffer_name, states.count * SamplerStates::stride, stages,
               binding_of(options_.bindings.uniform_set, states.slot));
    for (const BoundSampler& sampler : bindings_->samplers) {
      if (!has_state(sampler.type, target_)) continue;
      Uniform& state = add_highp_uniform("ivec4", stages);
      state.name = fmt::format("{}.{}", state_buffer_name, sampler.name);
      state.output_name = fmt::format("{}[{}]", state_array_name, sampler.first_state);
      state.size = sampler.type.element_count();
      state.member = {std::string(state_buffer_name), sampler.first_state * SamplerStates::stride,
                      sampler.type.is_array() ? SamplerStates::stride : 0};
    }
  }

  PerStage<const ir::Module*> modules_;
  const Bindings* bindings_;
  const Options& options_;
  const TargetRow& target_ = row_of(options_.target);
  Description description_;
  PerStage<std::optional<Interface>> interfaces_;
  PerStage<std::optional<Declarators>> declarators_;
  std::unordered_map<const Variable*, Placement> placements_;  // until they are listed
  std::unordered_set<NameId> listed_blocks_;
};

}  // namespace

Reflection reflect(const ir::Module* vertex, const ir::Module* fragment, const Bindings* bindings,
                   const Options& options, Diagnostics& diagnostics) {
  return build_reflection(Describer({vertex, fragment}, bindings, options).run(), options,
                          diagnostics);
}

}  // namespace esslc::link
