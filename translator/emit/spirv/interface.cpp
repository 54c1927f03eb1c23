// Declares what a stage shares with the host and with the other stage.

#include <algorithm>

#include "translator/emit/spirv/writer.h"
#include "translator/rules/bridge.h"

namespace esslc::spirv {
namespace {

using ir::VariableId;

struct BuiltinRow {
  BuiltinVariable variable;
  BuiltIn builtin;
  Capability capability = Capability::Shader;
};

constexpr BuiltinRow builtin_rows[] = {
    {BuiltinVariable::position, BuiltIn::Position},
    {BuiltinVariable::point_size, BuiltIn::PointSize},
    {BuiltinVariable::vertex_id, BuiltIn::VertexIndex},
    {BuiltinVariable::instance_id, BuiltIn::InstanceIndex},
    {BuiltinVariable::draw_id, BuiltIn::DrawIndex, Capability::DrawParameters},
    {BuiltinVariable::base_vertex, BuiltIn::BaseVertex, Capability::DrawParameters},
    {BuiltinVariable::base_instance, BuiltIn::BaseInstance, Capability::DrawParameters},
    {BuiltinVariable::view_id, BuiltIn::ViewIndex, Capability::MultiView},
    {BuiltinVariable::clip_distance, BuiltIn::ClipDistance, Capability::ClipDistance},
    {BuiltinVariable::cull_distance, BuiltIn::CullDistance, Capability::CullDistance},
    {BuiltinVariable::frag_coord, BuiltIn::FragCoord},
    {BuiltinVariable::front_facing, BuiltIn::FrontFacing},
    {BuiltinVariable::point_coord, BuiltIn::PointCoord},
    {BuiltinVariable::frag_depth, BuiltIn::FragDepth},
    {BuiltinVariable::sample_id, BuiltIn::SampleId, Capability::SampleRateShading},
    {BuiltinVariable::sample_position, BuiltIn::SamplePosition, Capability::SampleRateShading},
    {BuiltinVariable::sample_mask_in, BuiltIn::SampleMask},
    {BuiltinVariable::sample_mask, BuiltIn::SampleMask},
};

// "lights[1].maps[0]" is the variable lights_1_maps.
std::string identifier_for(std::string_view path) {
  if (path.ends_with("[0]")) path.remove_suffix(3);
  std::string name;
  for (const char character : path) {
    if (character != ']') name += character == '[' || character == '.' ? '_' : character;
  }
  return name;
}

Location first_use(const ir::Module& module, const ir::Variable& variable) {
  for (const ir::ExprId id : module.exprs.ids()) {
    const ir::Expr& expr = module[id];
    if (expr.op == ir::Op::variable && &module[expr.variable()] == &variable) return expr.location;
  }
  return variable.location;
}

}  // namespace

std::string_view member_name(const ir::Module& module, const ir::Variable& uniform) {
  switch (uniform.builtin) {
    case BuiltinVariable::depth_range: return "esslc_DepthRange";
    case BuiltinVariable::num_samples: return "esslc_NumSamples";
    case BuiltinVariable::view_id: return "esslc_ViewID";
    case BuiltinVariable::vertex_id: return first_vertex_name;
    default: return module.text(uniform.name);
  }
}

void Writer::declare_interface() {
  if (is_vertex()) {
    for (const auto& [id, location] : bindings_->attributes) {
      const ir::Variable& attribute = (*module_)[id];
      homes_[index_of(id)] = {
          declare_located(StorageClass::Input, {attribute.type, attribute.precision},
                          module_->text(attribute.name), location),
          StorageClass::Input};
    }
    declare_draw_constants();
  }
  for (const link::PlacedVarying& varying : bindings_->varyings) declare_varying(varying);
  declare_loose_uniforms();
  declare_blocks();
  declare_samplers();
  declare_sampler_states();

  // Each `return` in `main` corrects the outputs, so they must be known before the first.
  for (const VariableId id : module_->builtins) {
    if (id == VariableId::none) continue;
    if ((*module_)[id].is_active && (*module_)[id].storage == ir::Storage::output) {
      homes_[index_of(id)] = declare(id);
    }
  }
}

Id Writer::declare_located(StorageClass storage, Typed typed, std::string_view name,
                           Word location) {
  const Id id = declare_variable(storage, types_.of(typed.type));
  describe(id, name, typed.precision);
  builder_.decorate(id, Decoration::Location, location);
  return id;
}

// Both stages declare every varying, as Direct3D matches them by their order.
void Writer::declare_varying(const link::PlacedVarying& varying) {
  const VariableId id = varying.in(module_->stage);
  if (id == VariableId::none) return;
  const ir::Variable& variable = (*module_)[id];
  const Typed typed{variable.type, variable.precision};
  const std::string_view name = module_->text(variable.name);

  // Metal passes no array of matrices, and a matrix takes other semantics in HLSL than locations
  // in SPIR-V.
  if (options_->target != Target::spirv &&
      (variable.type.holds_struct() || variable.type.columns() > 1)) {
    homes_[index_of(id)] = declare(id);
    split_varyings_.push_back({homes_[index_of(id)].id, variable.type, interface_.size()});
    Word location = varying.location;
    declare_parts(varying, typed, std::string(name), location);
    return;
  }

  const StorageClass storage = is_vertex() ? StorageClass::Output : StorageClass::Input;
  const Id whole = declare_located(storage, typed, name, varying.location);
  if (varying.component != 0) builder_.decorate(whole, Decoration::Component, varying.component);
  qualify(whole, varying);
  homes_[index_of(id)] = {whole, storage};
}

void Writer::declare_parts(const link::PlacedVarying& varying, Typed typed, const std::string& name,
                           Word& location) {
  if (typed.type.is_scalar() || typed.type.is_vector()) {
    const StorageClass storage = is_vertex() ? StorageClass::Output : StorageClass::Input;
    qualify(declare_located(storage, typed, name, location++), varying);
    return;
  }
  for (std::uint32_t i = 0; i < part_count(typed.type); ++i) {
    declare_parts(varying, {part_of(typed.type, i)}, name + '_' + std::to_string(i), location);
  }
}

void Writer::qualify(Id id, const link::PlacedVarying& varying) {
  const ir::Variable& declared = *varying.declaration;
  if (declared.interpolation != ir::Interpolation::smooth) {
    const bool is_flat = declared.interpolation == ir::Interpolation::flat;
    builder_.decorate(id, is_flat ? Decoration::Flat : Decoration::NoPerspective);
  }
  if (declared.sampling == ir::Sampling::centroid) builder_.decorate(id, Decoration::Centroid);
  if (declared.sampling == ir::Sampling::sample) {
    builder_.decorate(id, Decoration::Sample);
    builder_.require(Capability::SampleRateShading);
  }
  if (is_vertex() && (*module_)[varying.in(Stage::vertex)].is_invariant) {
    builder_.decorate(id, Decoration::Invariant);
  }
}

// A stage declares only the members that it reads, at the offsets that both stages share.
void Writer::declare_loose_uniforms() {
  if (!bindings_->reads_loose_uniforms[index_of(module_->stage)]) return;
  members_.clear();
  for (const link::LooseUniform& uniform : bindings_->loose_uniforms) {
    if (uniform.in(module_->stage) == VariableId::none) continue;
    const ir::Variable& variable = (*module_)[uniform.in(module_->stage)];
    members_.push_back({member_name(*module_, variable), variable.type, variable.precision,
                        Layout::std140, uniform.offset});
  }
  if (bindings_->height_offset && !is_vertex()) {
    members_.push_back(
        {height_name, float_type, Precision::high, Layout::std140, *bindings_->height_offset});
  }

  const Id block = declare_members(loose_block_name, "esslc_U", StorageClass::Uniform);
  bind(block, options_->bindings.uniform_set, bindings_->loose_binding);
  auto member = members_.begin();
  for (const link::LooseUniform& uniform : bindings_->loose_uniforms) {
    if (const VariableId id = uniform.in(module_->stage); id != VariableId::none) {
      homes_[index_of(id)] = {block, StorageClass::Uniform, member++->index + 1};
    }
  }
  if (member != members_.end()) height_ = {block, StorageClass::Uniform, member->index + 1};
}

void Writer::declare_draw_constants() {
  if (bindings_->draw_constants.empty()) return;
  members_.clear();
  for (const auto& [builtin, offset] : bindings_->draw_constants) {
    members_.push_back({member_name(*module_, (*module_)[module_->builtin(builtin)]), int_type,
                        Precision::high, Layout::std140, offset});
  }

  const bool is_pushed = options_->target == Target::spirv;
  const StorageClass storage = is_pushed ? StorageClass::PushConstant : StorageClass::Uniform;
  const Id block = declare_members(draw_block_name, "esslc_D", storage);
  if (!is_pushed) bind(block, 0, bindings_->draw_slot);
  auto member = members_.begin();
  for (const link::DrawConstant& constant : bindings_->draw_constants) {
    Home& home = constant.builtin == BuiltinVariable::vertex_id
                     ? first_vertex_
                     : homes_[index_of(module_->builtin(constant.builtin))];
    home = {block, storage, member++->index + 1};
  }
}

// Declares a block of `members_`.
Id Writer::declare_members(std::string_view block, std::string_view instance,
                           StorageClass storage) {
  const Id id = declare_variable(storage, types_.declare_block(block, members_));
  if (options_->target != Target::spirv) builder_.name(id, instance);
  return id;
}

// Only constants index an array of blocks, so each is a variable of its own. Shader model 5 has no
// other way.
void Writer::declare_blocks() {
  for (const link::BoundBlock& block : bindings_->blocks) {
    const VariableId id = block.in(module_->stage);
    if (id == VariableId::none) continue;
    const ir::Variable& variable = (*module_)[id];
    const Id element =
        declare_variable(StorageClass::Uniform, types_.block_of(variable.type.structure()));
    if (block.element == 0) homes_[index_of(id)] = {element, StorageClass::Uniform};
    bind(element, options_->bindings.uniform_set, block.binding);

    // In HLSL `light.colour` becomes the global light_colour, which the shader may have too.
    std::string name(module_->text(variable.name));
    if (variable.type.is_array()) name += '_' + std::to_string(block.element);
    if (options_->target == Target::hlsl || (name.empty() && options_->target == Target::msl)) {
      name = "esslc_B" + std::to_string(block.binding);
    }
    builder_.name(element, name);
  }
}

void Writer::declare_samplers() {
  VariableId previous = VariableId::none;
  for (const link::BoundSampler& sampler : bindings_->samplers) {
    const VariableId id = sampler.in(module_->stage);
    if (id == VariableId::none) continue;
    if (id != previous) {
      homes_[index_of(id)].first_sampler = static_cast<std::uint32_t>(samplers_.size());
    }
    previous = id;

    const Id pointer = declare_variable(StorageClass::UniformConstant, types_.of(sampler.type));
    describe(pointer, identifier_for(sampler.name), sampler.precision);
    bind(pointer, options_->bindings.sampler_set, sampler.binding);
    for (std::uint32_t i = 0; i < sampler.type.element_count(); ++i) {
      Sampler& element = samplers_.emplace_back(Sampler{pointer});
      if (sampler.type.is_array()) element.element = i;
      if (reads_state_of(sampler.type)) element.state = types_.integer(sampler.first_state + i);
    }
  }
}

void Writer::declare_sampler_states() {
  const link::SamplerStates& states = bindings_->sampler_states;
  if (!states.is_read_by[index_of(module_->stage)]) return;
  members_ = {{state_array_name, link::SamplerStates::type.array_of(states.count), Precision::high,
               Layout::std140}};
  const Id block = declare_members(state_block_name, "esslc_S", StorageClass::Uniform);
  bind(block, 0, states.slot);
  sampler_states_ = {block, StorageClass::Uniform, members_.front().index + 1};
}

void Writer::bind(Id id, Word set, Word binding) {
  builder_.decorate(id, Decoration::DescriptorSet, options_->target == Target::spirv ? set : 0);
  builder_.decorate(id, Decoration::Binding, binding);
}

// Whatever has no place in the bindings is declared when it is first named.
Writer::Home Writer::declare(VariableId id) {
  const ir::Variable& variable = (*module_)[id];
  if (!variable.is_global()) {
    return {declare_local({variable.type, variable.precision}, module_->text(variable.name)),
            StorageClass::Function};
  }
  const bool is_output = variable.storage == ir::Storage::output;
  if (std::ranges::count(builtin_rows, variable.builtin, &BuiltinRow::variable) != 0) {
    return {declare_builtin(variable), is_output ? StorageClass::Output : StorageClass::Input};
  }
  if (is_output && !is_vertex()) return {declare_fragment_output(variable), StorageClass::Output};

  const bool has_value = variable.initialiser != ir::ExprId::none;
  const Id value = has_value ? evaluate(variable.initialiser) : Id::none;
  const Id global = declare_variable(StorageClass::Private, types_.of(variable.type), value);
  describe(global, module_->text(variable.name), variable.precision);
  return {global, StorageClass::Private};
}

Id Writer::declare_fragment_output(const ir::Variable& output) {
  std::string name(module_->text(output.name));
  if (name.starts_with("gl_")) name.replace(0, 2, "esslc");
  const Typed typed{output.type, output.precision};
  const Id id =
      declare_located(StorageClass::Output, typed, name, std::max<int>(output.layout_location, 0));
  if (output.layout_index == 1 || output.builtin == BuiltinVariable::secondary_frag_color ||
      output.builtin == BuiltinVariable::secondary_frag_data) {
    builder_.decorate(id, Decoration::Index, 1);
  }

  // With this extension gl_FragColor goes to every draw buffer, unless blending has two sources.
  if (output.builtin == BuiltinVariable::frag_color &&
      module_->extensions.contains(Extension::draw_buffers) &&
      module_->active_builtin(BuiltinVariable::secondary_frag_color) == VariableId::none) {
    for (int i = 1; i < module_->limits.max_draw_buffers; ++i) {
      colour_copies_.push_back(
          declare_located(StorageClass::Output, typed, name + std::to_string(i), i));
    }
  }
  return id;
}

Id Writer::declare_builtin(const ir::Variable& variable) {
  if (options_->target == Target::hlsl) {
    if (variable.builtin == BuiltinVariable::point_coord) {
      diagnostics_->abandon(rules::no_point_coord, first_use(*module_, variable));
    }
    if (variable.builtin == BuiltinVariable::sample_position) {
      diagnostics_->abandon(rules::no_sample_position, first_use(*module_, variable));
    }
    if (variable.builtin == BuiltinVariable::point_size) {
      diagnostics_->report(rules::point_size_ignored, first_use(*module_, variable));
    }
  }
  const BuiltinRow& row = *std::ranges::find(builtin_rows, variable.builtin, &BuiltinRow::variable);
  builder_.require(row.capability);
  const bool is_output = variable.storage == ir::Storage::output;
  const Id id = declare_builtin(row.builtin, is_output ? StorageClass::Output : StorageClass::Input,
                                {variable.type, variable.precision}, module_->text(variable.name));
  if (variable.is_invariant && is_output && is_vertex()) {
    builder_.decorate(id, Decoration::Invariant);
  }
  return id;
}

Id Writer::declare_builtin(BuiltIn builtin, StorageClass storage, Typed typed,
                           std::string_view name) {
  // gl_InstanceID needs this one too, and a stage may have each only once.
  if (builtin == BuiltIn::BaseInstance && base_instance_ != Id::none) return base_instance_;
  const Id id = declare_variable(storage, types_.of(typed.type));
  if (builtin == BuiltIn::BaseInstance) base_instance_ = id;
  describe(id, name, typed.precision);
  builder_.decorate(id, Decoration::BuiltIn, builtin);
  if (storage == StorageClass::Input && !is_vertex() && typed.type.holds_integer()) {
    builder_.decorate(id, Decoration::Flat);
  }
  return id;
}

}  // namespace esslc::spirv
