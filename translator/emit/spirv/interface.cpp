// Declares what a stage shares with the host and with the other stage.

#include <algorithm>

#include "translator/emit/spirv/writer.h"

namespace esslc::spirv {
namespace {

using ir::VariableId;
using link::StageLayout;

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

StorageClass direction_of(const ir::Variable& variable) {
  return variable.storage == ir::Storage::output ? StorageClass::Output : StorageClass::Input;
}

}  // namespace

void Writer::declare_interface(const StageLayout& layout) {
  for (const StageLayout::Located& attribute : layout.attributes) {
    builder_.decorate(declare_global(attribute.variable, StorageClass::Input), Decoration::Location,
                      attribute.location);
  }
  declare_buffer(layout.draw_constants);
  for (const StageLayout::Located& varying : layout.varyings) declare_varying(varying);
  declare_buffer(layout.loose_uniforms);
  for (const StageLayout::Block& block : layout.blocks) declare_block(block);
  for (const StageLayout::Sampler& sampler : layout.samplers) {
    bind(declare_global(sampler.variable, StorageClass::UniformConstant), sampler.point);
  }
  declare_buffer(layout.sampler_states);

  // The other stage may expect a built-in output that only dead code writes.
  for (const VariableId id : module_->builtins) {
    if (id == VariableId::none) continue;
    if ((*module_)[id].is_active && (*module_)[id].storage == ir::Storage::output) declare(id);
  }
}

Id Writer::declare_global(VariableId id, StorageClass storage, Id initialiser) {
  const ir::Variable& variable = (*module_)[id];
  const Id global = declare_variable(storage, types_.of(variable.type), initialiser);
  describe(global, module_->text(variable.name), variable.precision);
  declared_[index_of(id)] = {global, storage};
  return global;
}

void Writer::declare_varying(const StageLayout::Located& varying) {
  const ir::Variable& variable = (*module_)[varying.variable];
  const Id id = declare_global(varying.variable, direction_of(variable));
  builder_.decorate(id, Decoration::Location, varying.location);
  if (varying.component != 0) builder_.decorate(id, Decoration::Component, varying.component);
  if (variable.interpolation != ir::Interpolation::smooth) {
    const bool is_flat = variable.interpolation == ir::Interpolation::flat;
    builder_.decorate(id, is_flat ? Decoration::Flat : Decoration::NoPerspective);
  }
  if (variable.sampling == ir::Sampling::centroid) builder_.decorate(id, Decoration::Centroid);
  if (variable.sampling == ir::Sampling::sample) {
    builder_.decorate(id, Decoration::Sample);
    builder_.require(Capability::SampleRateShading);
  }
  if (is_vertex() && variable.is_invariant) builder_.decorate(id, Decoration::Invariant);
}

void Writer::declare_buffer(const StageLayout::Buffer& buffer) {
  if (buffer.members.empty()) return;
  const Types::StructEntry type = types_.declare_buffer(buffer);
  const StorageClass storage = buffer.point ? StorageClass::Uniform : StorageClass::PushConstant;
  const Id id = declare_variable(storage, type.id);
  builder_.name(id, buffer.instance_name);
  if (buffer.point) bind(id, *buffer.point);
  for (std::size_t i = 0; i < buffer.members.size(); ++i) {
    declared_[index_of(buffer.members[i].variable)] = {id, storage, types_.member_index(type, i)};
  }
}

// Only constants index an array of blocks, so each is a variable of its own. Shader model 5 has no
// other way.
void Writer::declare_block(const StageLayout::Block& block) {
  const Id type = types_.block_of((*module_)[block.variable].type.structure());
  const Id id = declare_variable(StorageClass::Uniform, type);
  if (block.element == 0) declared_[index_of(block.variable)] = {id, StorageClass::Uniform};
  bind(id, block.point);
  builder_.name(id, module_->text(block.instance_name));
}

void Writer::bind(Id id, StageLayout::BindingPoint point) {
  builder_.decorate(id, Decoration::DescriptorSet, point.set);
  builder_.decorate(id, Decoration::Binding, point.binding);
}

// A variable that is not in the stage's layout is declared when it is first named.
void Writer::declare(VariableId id) {
  const ir::Variable& variable = (*module_)[id];
  if (!variable.is_global()) {
    declared_[index_of(id)] = {
        declare_local({variable.type, variable.precision}, module_->text(variable.name)),
        StorageClass::Function};
  } else if (variable.builtin != BuiltinVariable::none) {
    declare_builtin(id);
  } else if (variable.storage == ir::Storage::output) {
    declare_fragment_output(id);
  } else {
    const bool has_value = variable.initialiser != ir::ExprId::none;
    declare_global(id, StorageClass::Private,
                   has_value ? evaluate(variable.initialiser) : Id::none);
  }
}

void Writer::declare_fragment_output(VariableId id) {
  const ir::Variable& output = (*module_)[id];
  const Id global = declare_global(id, StorageClass::Output);
  builder_.decorate(global, Decoration::Location, std::max<int>(output.layout_location, 0));
  if (output.layout_index == 1) builder_.decorate(global, Decoration::Index, 1);
}

void Writer::declare_builtin(VariableId id) {
  const ir::Variable& variable = (*module_)[id];
  const BuiltinRow& row = *std::ranges::find(builtin_rows, variable.builtin, &BuiltinRow::variable);
  builder_.require(row.capability);
  const StorageClass storage = direction_of(variable);
  const Id global = declare_global(id, storage);
  builder_.decorate(global, Decoration::BuiltIn, row.builtin);
  if (!is_vertex() && storage == StorageClass::Input && variable.type.holds_integer()) {
    builder_.decorate(global, Decoration::Flat);
  }
  if (is_vertex() && storage == StorageClass::Output && variable.is_invariant) {
    builder_.decorate(global, Decoration::Invariant);
  }
}

}  // namespace esslc::spirv
