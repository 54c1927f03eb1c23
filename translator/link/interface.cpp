#include "translator/link/interface.h"

namespace esslc::link {

Interface::Interface(const ir::Module& shader)
    : module(shader), variables_by_name_(shader.names().id_limit()) {
  for (auto* list : {&inputs, &outputs, &uniforms}) list->reserve(module.declarations.size());
  for (const ir::Declaration& declaration : module.declarations) {
    if (declaration.kind != ir::Declaration::Kind::variable) continue;
    const ir::VariableId id = declaration.variable();
    const ir::Variable& variable = module[id];
    if (module.is_block(variable.type)) {
      add_block(id);
      continue;
    }
    switch (variable.storage) {
      case ir::Storage::input: inputs.push_back(id); break;
      case ir::Storage::output: outputs.push_back(id); break;
      case ir::Storage::uniform: uniforms.push_back(id); break;
      default: continue;
    }
    variables_by_name_[index_of(variable.name)] = id;
  }
}

void Interface::add_block(ir::VariableId id) {
  blocks.push_back(id);
  const ir::Struct& block = struct_of(module[id]);
  blocks_by_name_.resize(variables_by_name_.size());
  blocks_by_name_[index_of(block.name)] = id;
  if (module[id].name != NameId::none) return;
  for (const ir::Field& member : block.fields) variables_by_name_[index_of(member.name)] = id;
}

const ir::Variable* Interface::find(NameId name, ir::Storage storage) const {
  const ir::Variable* variable = find(name);
  return variable != nullptr && variable->storage == storage ? variable : nullptr;
}

std::string_view layout_keyword(ir::BlockLayout layout) {
  static constexpr std::string_view keywords[] = {"std140", "shared", "packed"};
  return keywords[index_of(layout)];
}

bool is_invariant(const ir::Module& module, const ir::Variable& variable) {
  return variable.is_invariant ||
         (module.is_invariant_all && variable.storage == ir::Storage::output);
}

bool is_active_block(const ir::Module& module, const ir::Variable& block) {
  return block.is_active || module[block.type.structure()].layout != ir::BlockLayout::packed;
}

}  // namespace esslc::link
