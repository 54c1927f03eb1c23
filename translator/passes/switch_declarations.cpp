#include "translator/passes/switch_declarations.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "translator/ir/uses.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

// Turns the declaration into an assignment, and returns a new one with no initialiser. A constant
// moves whole.
StmtId split_declaration(Module& module, Stmt& declaration) {
  const VariableId id = declaration.variable;
  Variable& variable = module[id];
  // In its wider scope it may hide a name that an earlier case reads.
  variable.hides_what_it_reads = true;
  declaration = {.location = declaration.location};
  if (variable.initialiser != ExprId::none && !variable.is_const) {
    const ExprId value = std::exchange(variable.initialiser, ExprId::none);
    declaration.kind = StmtKind::expression;
    declaration.value = make_assignment(module, module.add_reference(id), value);
    variable.is_written = true;
  }
  return make_declaration(module, id);
}

// The variables that one case declares and a later one names, sorted.
std::vector<VariableId> shared_by_cases(const Module& module, std::span<const StmtId> statements) {
  std::vector<VariableId> declared;  // sorted, as ids follow the source
  std::size_t of_earlier_cases = 0;
  std::vector<VariableId> shared;
  for (const StmtId id : statements) {
    if (is_label(module[id].kind)) of_earlier_cases = declared.size();
    if (module[id].kind == StmtKind::declaration) {
      declared.push_back(module[id].variable);
      // A label or another constant that moves may name it.
      if (module[declared.back()].is_const) shared.push_back(declared.back());
    }
    if (of_earlier_cases == 0) continue;
    for_each_expr(module, id, [&](const Expr& expr) {
      if (expr.op == Op::variable &&
          std::ranges::binary_search(std::span(declared).first(of_earlier_cases),
                                     expr.variable())) {
        shared.push_back(expr.variable());
      }
    });
  }
  std::ranges::sort(shared);
  return shared;
}

bool hoist_from(Module& module, Stmt& switch_on, bool are_cases_scopes) {
  std::span<StmtId> skippable = module[switch_on.body].statements;
  while (!skippable.empty() && !is_label(module[skippable.back()].kind)) {
    skippable = skippable.first(skippable.size() - 1);
  }

  std::vector<VariableId> shared;
  if (are_cases_scopes) shared = shared_by_cases(module, module[switch_on.body].statements);

  std::vector<StmtId> block;
  for (const StmtId id : skippable) {
    if (module[id].kind != StmtKind::declaration) continue;
    // A constant has its value wherever it is named.
    if (are_cases_scopes ? std::ranges::binary_search(shared, module[id].variable)
                         : !module[module[id].variable].is_const) {
      block.push_back(split_declaration(module, module[id]));
    }
  }
  if (block.empty()) return false;
  block.push_back(module.stmts.add(switch_on));
  switch_on = module[module.add_block(block, switch_on.location)];
  return true;
}

}  // namespace

void hoist_switch_declarations(Module& module, const TargetRow& target) {
  for_each_reachable(module, [&](Function& function) {
    if (!function.features.contains(Feature::switch_statement)) return;
    bool is_changed = false;
    for_each_stmt(module, function.body, [&](Stmt& stmt) {
      if (stmt.kind == StmtKind::switch_on) {
        is_changed |= hoist_from(module, stmt, target.lacks(Gap::fall_through));
      }
    });
    if (is_changed) note_uses(module, function);
  });
}

}  // namespace esslc::passes
