#include "translator/passes/switch_continues.h"

#include <array>
#include <string>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/flags.h"

namespace esslc::passes {

using namespace ir;

namespace {

// Makes `flag` when it finds the first `continue`. Inner switches have none left.
void break_in_place_of_continue(Module& module, Stmt& stmt, unsigned depth, VariableId& flag) {
  if (is_loop(stmt.kind) || stmt.kind == StmtKind::switch_on) return;
  for_each_child(
      stmt, [&](StmtId child) { break_in_place_of_continue(module, module[child], depth, flag); });
  if (stmt.kind != StmtKind::continue_loop) return;
  if (flag == VariableId::none) {
    // The flag is raised within the scope of an inner switch's flag, which must not hide it.
    const std::string number = depth == 0 ? "" : std::to_string(depth);
    flag = make_flag(module, "esslc_Continues" + number, Storage::local);
  }
  const StmtId leave = module.stmts.add({.kind = StmtKind::break_out});
  stmt = module[module.add_block(std::array{make_raising(module, flag), leave})];
}

void move_continues_out_of(Module& module, Stmt& switch_on, unsigned depth) {
  VariableId flag = VariableId::none;
  break_in_place_of_continue(module, module[switch_on.body], depth, flag);
  if (flag == VariableId::none) return;
  const StmtId all[] = {make_declaration(module, flag), module.stmts.add(switch_on),
                        make_jump_if(module, flag, StmtKind::continue_loop)};
  switch_on = module[module.add_block(all, switch_on.location)];
}

// `depth` counts the switches between the statement and its loop. A switch with fewer than
// `least_depth` keeps its `continue`.
void visit_switches(Module& module, Stmt& stmt, unsigned depth, unsigned least_depth) {
  const bool is_switch = stmt.kind == StmtKind::switch_on;
  const unsigned inner_depth = is_loop(stmt.kind) ? 0 : depth + (is_switch ? 1 : 0);
  for_each_child(
      stmt, [&](StmtId child) { visit_switches(module, module[child], inner_depth, least_depth); });
  if (is_switch && depth >= least_depth) move_continues_out_of(module, stmt, depth);
}

}  // namespace

void move_continues_out_of_inner_switches(Module& module, const Function& function) {
  visit_switches(module, module[function.body], 0, 1);
}

void move_continues_out_of_switches(Module& module) {
  for_each_reachable(module, [&](const Function& function) {
    if (function.features.contains(Feature::switch_statement)) {
      visit_switches(module, module[function.body], 0, 0);
    }
  });
}

}  // namespace esslc::passes
