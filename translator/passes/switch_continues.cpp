#include "translator/passes/switch_continues.h"

#include <array>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/flags.h"

namespace esslc::passes {

using namespace ir;

namespace {

// Makes `flag` when it finds the first `continue`. Inner switches have none left.
void break_in_place_of_continue(Module& module, Stmt& stmt, VariableId& flag) {
  if (is_loop(stmt.kind) || stmt.kind == StmtKind::switch_on) return;
  for_each_child(stmt,
                 [&](StmtId child) { break_in_place_of_continue(module, module[child], flag); });
  if (stmt.kind != StmtKind::continue_loop) return;
  if (flag == VariableId::none) flag = make_flag(module, "esslc_Continues", Storage::local);
  const StmtId leave = module.stmts.add({.kind = StmtKind::break_out});
  stmt = module[module.add_block(std::array{make_raising(module, flag), leave})];
}

void move_continues_out_of(Module& module, Stmt& switch_on) {
  VariableId flag = VariableId::none;
  break_in_place_of_continue(module, module[switch_on.body], flag);
  if (flag == VariableId::none) return;
  const StmtId all[] = {make_declaration(module, flag), module.stmts.add(switch_on),
                        make_jump_if(module, flag, StmtKind::continue_loop)};
  switch_on = module[module.add_block(all, switch_on.location)];
}

void visit_inner_switches(Module& module, Stmt& stmt, bool is_in_switch) {
  const bool is_switch = stmt.kind == StmtKind::switch_on;
  for_each_child(stmt, [&](StmtId child) {
    visit_inner_switches(module, module[child], is_switch || (is_in_switch && !is_loop(stmt.kind)));
  });
  if (is_switch && is_in_switch) move_continues_out_of(module, stmt);
}

}  // namespace

void move_continues_out_of_inner_switches(Module& module, const Function& function) {
  visit_inner_switches(module, module[function.body], false);
}

void move_continues_out_of_switches(Module& module) {
  for_each_reachable(module, [&](const Function& function) {
    if (!function.features.contains(Feature::switch_statement)) return;
    for_each_stmt(module, function.body, [&](Stmt& stmt) {
      if (stmt.kind == StmtKind::switch_on) move_continues_out_of(module, stmt);
    });
  });
}

}  // namespace esslc::passes
