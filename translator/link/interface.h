#pragma once

#include <vector>

#include "translator/ir/module.h"

namespace esslc::link {

// What one stage shows to the other and to the host, in the order of the source.
class Interface {
 public:
  explicit Interface(const ir::Module& shader);

  // The input, output or loose uniform of this name, or the block without an instance name that has
  // such a member. Null if there is none.
  const ir::Variable* find(NameId name) const {
    return variable_of(variables_by_name_[index_of(name)]);
  }
  const ir::Variable* find(NameId name, ir::Storage storage) const;
  const ir::Variable* find_block(NameId name) const {
    return blocks.empty() ? nullptr : variable_of(blocks_by_name_[index_of(name)]);
  }
  const ir::Variable* find(BuiltinVariable which) const {
    return variable_of(module.builtin(which));
  }

  const ir::Struct& struct_of(const ir::Variable& block) const {
    return module[block.type.structure()];
  }

  const ir::Module& module;
  std::vector<ir::VariableId> inputs;
  std::vector<ir::VariableId> outputs;
  std::vector<ir::VariableId> uniforms;  // the loose ones
  std::vector<ir::VariableId> blocks;

 private:
  void add_block(ir::VariableId id);
  const ir::Variable* variable_of(ir::VariableId id) const {
    return id == ir::VariableId::none ? nullptr : &module[id];
  }

  std::vector<ir::VariableId> variables_by_name_;
  // Apart, as a block's name does not clash with a variable's in the other stage.
  std::vector<ir::VariableId> blocks_by_name_;
};

std::string_view layout_keyword(ir::BlockLayout layout);

// By its declaration, or by `#pragma STDGL invariant(all)`.
bool is_invariant(const ir::Module& module, const ir::Variable& variable);

// Only a `packed` block goes away when nothing uses it.
bool is_active_block(const ir::Module& module, const ir::Variable& block);

}  // namespace esslc::link
