// Uniform buffers, textures and samplers.

#include <string>

#include "translator/emit/wgsl/printer.h"
#include "translator/link/layout.h"
#include "translator/target/output_names.h"

namespace esslc::wgsl {

using namespace ir;
using link::StageLayout;

// WGSL wants a name for much that has none in ESSL: a buffer, each element of an array of
// resources, and the sampler beside a texture.
void Printer::name_resources() {
  name_buffer(layout_.loose_uniforms, "uniforms");
  name_buffer(layout_.draw_constants, "draw");
  name_buffer(layout_.sampler_states, "samplers");
  for (const StageLayout::Block& block : layout_.blocks) {
    const Variable& declared = module_[block.variable];
    const NameId type = module_[declared.type.structure()].name;
    keep(type);
    if (declared.name != NameId::none && !declared.type.is_array()) {
      add_resource(block.variable, declared.name);
      continue;
    }
    std::string wanted(module_.text(declared.name == NameId::none ? type : block.instance_name));
    if (declared.name == NameId::none && wanted[0] >= 'A' && wanted[0] <= 'Z') {
      wanted[0] += 'a' - 'A';
    }
    if (clashes_in_wgsl(module_.names(), module_.names().intern(wanted), NameKind::global)) {
      wanted += "_block";
    }
    add_resource(block.variable, fresh_.make(wanted));
  }
  for (const StageLayout::Sampler& sampler : layout_.samplers) {
    const Variable& declared = module_[sampler.variable];
    if (!declared.type.is_array()) add_resource(sampler.variable, declared.name);
    for (std::uint32_t i = 0; i < declared.type.length(); ++i) {
      add_resource(sampler.variable,
                   fresh_.make(std::string(module_.text(declared.name)) + '_' + std::to_string(i)));
    }
  }
}

void Printer::name_buffer(const StageLayout::Buffer& buffer, std::string_view instance) {
  if (buffer.members.empty()) return;
  keep(module_.names().intern(buffer.name));
  const NameId name = fresh_.make(instance);
  for (const StageLayout::Buffer::Member& member : buffer.members) {
    spellings_[index_of(member.variable)].owner = name;
  }
}

void Printer::add_resource(VariableId id, NameId name) {
  std::uint32_t& first = spellings_[index_of(id)].first_resource;
  if (first == 0) first = static_cast<std::uint32_t>(resources_.size());
  resources_.push_back(name);
  if (module_[id].type.holds_sampler()) keep(name);
}

// Of a block or a sampler: a variable, or a constant element of one.
NameId Printer::resource_of(const Expr& reference) const {
  const bool is_element = reference.op == Op::index;
  const VariableId id = (is_element ? module_[reference.operand(0)] : reference).variable();
  if (!module_[id].is_global()) return module_[id].name;
  const std::uint32_t element = is_element ? module_[reference.operand(1)].values->as_uint() : 0;
  return resources_[spellings_[index_of(id)].first_resource + element];
}

NameId Printer::sampler_for(NameId texture) {
  if (index_of(texture) >= samplers_.size()) samplers_.resize(module_.names().id_limit());
  NameId& sampler = samplers_[index_of(texture)];
  if (sampler == NameId::none) {
    sampler = fresh_.make(join_names(std::string(module_.text(texture)), "sampler"));
  }
  return sampler;
}

void Printer::resources() {
  buffer(layout_.loose_uniforms);
  buffer(layout_.draw_constants);
  buffer(layout_.sampler_states);
  const std::size_t start = text_.size();
  for (const StageLayout::Block& block : layout_.blocks) {
    const Type type = module_[block.variable].type.element();
    binding(block.point.set, block.point.binding, "var<uniform>",
            resources_[spellings_[index_of(block.variable)].first_resource + block.element]);
    type_name(type);
    use_struct(type, StructUse::in_buffer);
    text_.lines(";\n");
  }
  for (const StageLayout::Sampler& sampler : layout_.samplers) textures(sampler);
  if (text_.size() != start) text_.end_line();
}

// A stage has only the members that it reads, so a member's size may span the other stage's.
void Printer::buffer(const StageLayout::Buffer& buffer) {
  const std::span<const StageLayout::Buffer::Member> members = buffer.members;
  if (members.empty()) return;
  const NameId type = module_.names().intern(buffer.name);
  open_struct(type);
  if (members[0].offset != 0) {
    text_.indent(indentation_);
    attribute("@size(", members[0].offset);
    struct_member(module_.names().intern("esslc_Unread"), uint_type);
  }
  link::Std140 std140(module_);
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Variable& member = module_[members[i].variable];
    text_.indent(indentation_);
    if (needs_alignment(member.type)) attribute("@align(", 16);
    if (i + 1 < members.size()) {
      const std::uint32_t alignment =
          std140.extent_of(module_[members[i + 1].variable].type).alignment;
      const std::uint32_t room = members[i + 1].offset - members[i].offset;
      if (room >= std140.extent_of(member.type).size + alignment) attribute("@size(", room);
    }
    struct_member(member.name, member.type);
    use_struct(member.type, StructUse::in_buffer);
  }
  close_declaration();
  binding(buffer.point->set, buffer.point->binding, "var<uniform>",
          spellings_[index_of(members[0].variable)].owner);
  name(type);
  text_.lines(";\n\n");
}

void Printer::textures(const StageLayout::Sampler& sampler) {
  const Type type = module_[sampler.variable].type;
  for (std::uint32_t i = 0; i < type.element_count(); ++i) {
    const NameId texture = resources_[spellings_[index_of(sampler.variable)].first_resource + i];
    binding(sampler.point.set, sampler.point.binding + i * layout_.binding_step, "var", texture);
    type_name(type.element());
    text_.lines(";\n");
    if (!needs_sampler(type)) continue;
    binding(sampler.point.set, sampler.sampler_binding + i * layout_.binding_step, "var",
            sampler_for(texture));
    sampler_type(type);
    text_.lines(";\n");
  }
}

// Up to the type.
void Printer::binding(std::uint32_t set, std::uint32_t number, std::string_view space,
                      NameId variable) {
  attribute("@group(", set);
  attribute("@binding(", number);
  text_.word(space);
  name(variable);
  colon();
}

}  // namespace esslc::wgsl
