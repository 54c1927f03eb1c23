#include "translator/passes/parameters.h"

#include <string>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/target/output_names.h"

namespace esslc::passes {

using namespace ir;

namespace {

// Whether the function assigns to all of the parameter before it can read it or return.
bool is_assigned_first(const Module& module, const Function& function, VariableId parameter) {
  const auto is_parameter = [&](const Expr& expr) {
    return expr.op == Op::variable && expr.variable() == parameter;
  };
  for (const StmtId id : module[function.body].statements) {
    if (module[id].kind == StmtKind::expression) {
      const Expr& expr = module[module[id].value];
      if (expr.op == Op::assign && is_parameter(module[expr.operand(0)])) {
        return !any_node(module, expr.operand(1), is_parameter);
      }
    }
    bool is_too_late = false;
    for_each_stmt(module, id, [&](const Stmt& stmt) {
      is_too_late |= stmt.kind == StmtKind::return_from;
      for_each_root(module, stmt,
                    [&](ExprId root) { is_too_late |= any_node(module, root, is_parameter); });
    });
    if (is_too_late) break;
  }
  return false;
}

// The old variable becomes the local, so that none of its uses has to change.
StmtId copy_parameter(Module& module, VariableId& parameter) {
  const VariableId id = parameter;
  Variable& local = module[id];
  parameter = make_variable(module, join_names(std::string(module.text(local.name)), "in"),
                            local.type, local.precision, Storage::parameter_in);
  local.storage = Storage::local;
  local.initialiser = module.add_reference(parameter);
  return make_declaration(module, id);
}

}  // namespace

void copy_written_parameters(Module& module, bool guarded) {
  Zeros zeros(module);
  std::vector<StmtId> prologue;
  for_each_reachable(module, [&](Function& function) {
    prologue.clear();
    for (VariableId& id : function.parameters) {
      const Variable& parameter = module[id];
      if (parameter.storage == Storage::parameter_in && parameter.is_written) {
        prologue.push_back(copy_parameter(module, id));
      } else if (guarded && parameter.storage == Storage::parameter_out &&
                 !is_assigned_first(module, function, id)) {
        module[id].is_written = true;
        prologue.push_back(make_statement(
            module, make_assignment(module, module.add_reference(id), zeros.of(parameter.type))));
      }
    }
    prepend(module, function.body, prologue);
  });
}

}  // namespace esslc::passes
