#include "translator/passes/global_initialisers.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

void move_global_initialisers(Module& module) {
  std::vector<StmtId> assignments;
  // Backwards, as an initialiser makes the earlier globals that it reads active.
  for (auto line = module.declarations.rbegin(); line != module.declarations.rend(); ++line) {
    if (line->kind != Declaration::Kind::variable) continue;
    Variable& global = module[line->variable()];
    if (global.initialiser == ExprId::none || global.is_const || !global.is_active) continue;

    for_each_expr(module, global.initialiser, [&](const Expr& expr) {
      if (expr.op == Op::variable) module[expr.variable()].is_active = true;
    });
    if (module[global.initialiser].is_constant) continue;

    const ExprId value = std::exchange(global.initialiser, ExprId::none);
    const ExprId target = module.add_reference(line->variable());
    assignments.push_back(make_statement(module, make_assignment(module, target, value)));
    module[assignments.back()].location = global.location;
    global.is_written = true;
  }
  if (assignments.empty()) return;

  std::ranges::reverse(assignments);
  run_before_main(module, assignments);
  module[module.main].features.insert(module.features);
}

}  // namespace esslc::passes
