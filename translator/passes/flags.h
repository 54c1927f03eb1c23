#pragma once

// Statements about a bool variable that carries a jump to where it can be made.

#include <array>

#include "translator/passes/build.h"

namespace esslc::passes {

// A flag that starts as false. The caller declares it.
inline ir::VariableId make_flag(ir::Module& module, std::string_view name, ir::Storage storage) {
  const ir::VariableId flag = make_variable(module, name, bool_type, Precision::none, storage);
  module[flag].initialiser = module.add_scalar(bool_type, ir::Scalar::of(false));
  return flag;
}

// `flag = true;`
inline ir::StmtId make_raising(ir::Module& module, ir::VariableId flag) {
  const ir::ExprId raised = module.add_scalar(bool_type, ir::Scalar::of(true));
  return make_statement(module, make_assignment(module, module.add_reference(flag), raised));
}

// `if (flag) break;`, or the same with another jump.
inline ir::StmtId make_jump_if(ir::Module& module, ir::VariableId flag, ir::StmtKind jump) {
  const ir::StmtId body = module.add_block(std::array{module.stmts.add({.kind = jump})});
  return make_if(module, module.add_reference(flag), body);
}

}  // namespace esslc::passes
