// The entry point, and the structs `in` and `out` that hold the stage's inputs and outputs.

#include <algorithm>

#include "translator/emit/wgsl/printer.h"

namespace esslc::wgsl {

using namespace ir;

namespace {

std::string_view attribute_name_of(BuiltinVariable builtin) {
  switch (builtin) {
    case BuiltinVariable::vertex_id: return "vertex_index";
    case BuiltinVariable::instance_id: return "instance_index";
    case BuiltinVariable::clip_distance: return "clip_distances";
    case BuiltinVariable::front_facing: return "front_facing";
    case BuiltinVariable::frag_depth: return "frag_depth";
    case BuiltinVariable::sample_id: return "sample_index";
    case BuiltinVariable::sample_mask_in:
    case BuiltinVariable::sample_mask: return "sample_mask";
    default: return "position";
  }
}

}  // namespace

void Printer::gather_ports() {
  const auto add = [&](VariableId id, std::uint32_t location) {
    Ports& ports = module_[id].storage == Storage::input ? inputs_ : outputs_;
    ports.members.push_back({id, location});
    spellings_[index_of(id)].owner = ports.instance;
  };
  for (const VariableId id : module_.builtins) {
    if (id != VariableId::none && module_[id].is_active &&
        module_[id].builtin != BuiltinVariable::none) {
      add(id, 0);
    }
  }
  for (const auto* list : {&layout_.attributes, &layout_.varyings, &layout_.colours}) {
    for (const link::StageLayout::Located& each : *list) add(each.variable, each.location);
  }
  const bool is_vertex = module_.stage == Stage::vertex;
  if (!inputs_.members.empty()) {
    inputs_.type = fresh_.make(is_vertex ? "VertexInput" : "FragmentInput");
  }
  if (!outputs_.members.empty()) {
    outputs_.type = fresh_.make(is_vertex ? "VertexOutput" : "FragmentOutput");
  }
}

bool Printer::has_second_source() const {
  return std::ranges::any_of(
      outputs_.members, [&](const Port& port) { return module_[port.variable].layout_index == 1; });
}

// `in` and `out` are globals only if another function uses them.
void Printer::entry_point() {
  is_in_main_ = true;
  const NameId parameter =
      inputs_.is_used_outside_main ? module_.names().intern("input") : inputs_.instance;
  text_.put(module_.stage == Stage::vertex ? "@vertex" : "@fragment");
  text_.put(text_.is_minified() ? " fn main(" : "\nfn main(");
  if (inputs_.type != NameId::none) {
    name(parameter);
    colon();
    name(inputs_.type);
  }
  text_.put(')');
  if (outputs_.type != NameId::none) {
    text_.infix("->");
    name(outputs_.type);
  }
  open_braces();
  nesting_ = 1;
  if (inputs_.is_used_outside_main) {
    text_.indent(indentation_);
    name(inputs_.instance);
    text_.infix("=");
    name(parameter);
    text_.lines(";\n");
  }
  if (outputs_.type != NameId::none && !outputs_.is_used_outside_main) port_variable(outputs_);
  if (!statements(module_[module_[module_.main].body].statements) &&
      outputs_.type != NameId::none) {
    statement({.kind = StmtKind::return_from});
  }
  close_braces();
  text_.end_line();
}

void Printer::port_variable(const Ports& ports) {
  text_.indent(indentation_);
  text_.word(ports.is_used_outside_main ? "var<private>" : "var");
  name(ports.instance);
  colon();
  name(ports.type);
  text_.lines(";\n");
}

void Printer::port_struct(const Ports& ports) {
  if (ports.type == NameId::none) return;
  const bool are_varyings = (&ports == &outputs_) == (module_.stage == Stage::vertex);
  open_struct(ports.type);
  for (const Port& port : ports.members) {
    const Variable& member = module_[port.variable];
    text_.indent(indentation_);
    port_attributes(port, are_varyings);
    struct_member(member.name, is_counter(member) ? uint_type : member.type);
  }
  close_declaration();
  if (!ports.is_used_outside_main) return;
  port_variable(ports);
  text_.end_line();
}

void Printer::port_attributes(const Port& port, bool is_varying) {
  const Variable& member = module_[port.variable];
  if (member.builtin != BuiltinVariable::none) {
    if (member.builtin == BuiltinVariable::position && member.is_invariant) {
      text_.word("@invariant");
    }
    text_.put("@builtin(");
    text_.put(attribute_name_of(member.builtin));
    return text_.lines(") ");
  }
  attribute("@location(", port.location);
  if (!is_varying) {
    if (member.storage == Storage::output && has_second_source()) {
      attribute("@blend_src(", member.layout_index == 1 ? 1 : 0);
    }
  } else if (member.interpolation == Interpolation::flat) {
    text_.lines("@interpolate(flat) ");
  } else if (member.interpolation != Interpolation::smooth || member.sampling != Sampling::centre) {
    text_.put(member.interpolation == Interpolation::smooth ? "@interpolate(perspective"
                                                            : "@interpolate(linear");
    if (member.sampling != Sampling::centre) {
      text_.lines(member.sampling == Sampling::centroid ? ", centroid" : ", sample");
    }
    text_.lines(") ");
  }
}

}  // namespace esslc::wgsl
