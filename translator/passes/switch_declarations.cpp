#include "translator/passes/switch_declarations.h"

#include <utility>
#include <vector>

#include "translator/ir/uses.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

// Turns the declaration into an assignment, and returns a new declaration with no initialiser.
StmtId split_declaration(Module& module, Stmt& declaration) {
  const VariableId id = declaration.variable;
  Variable& variable = module[id];
  // In its wider scope it may hide a name that an earlier case reads.
  variable.hides_what_it_reads = true;
  declaration = {.location = declaration.location};
  if (variable.initialiser != ExprId::none) {
    const ExprId value = std::exchange(variable.initialiser, ExprId::none);
    declaration.kind = StmtKind::expression;
    declaration.value = make_assignment(module, module.add_reference(id), value);
    variable.is_written = true;
  }
  return make_declaration(module, id);
}

bool hoist_from(Module& module, Stmt& switch_on) {
  std::span<StmtId> skippable = module[switch_on.body].statements;
  while (!skippable.empty() && !is_label(module[skippable.back()].kind)) {
    skippable = skippable.first(skippable.size() - 1);
  }

  std::vector<StmtId> block;
  for (const StmtId id : skippable) {
    if (module[id].kind != StmtKind::declaration) continue;
    // A constant has its value wherever it is named.
    if (!module[module[id].variable].is_const) {
      block.push_back(split_declaration(module, module[id]));
    }
  }
  if (block.empty()) return false;
  block.push_back(module.stmts.add(switch_on));
  switch_on = module[module.add_block(block, switch_on.location)];
  return true;
}

}  // namespace

void hoist_switch_declarations(Module& module) {
  for_each_reachable(module, [&](Function& function) {
    if (!function.features.contains(Feature::switch_statement)) return;
    bool is_changed = false;
    for_each_stmt(module, function.body, [&](Stmt& stmt) {
      if (stmt.kind == StmtKind::switch_on) is_changed |= hoist_from(module, stmt);
    });
    if (is_changed) note_uses(module, function);
  });
}

}  // namespace esslc::passes
