#include "translator/passes/global_initialisers.h"

#include <utility>
#include <vector>

#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

void move_global_initialisers(Module& module) {
  std::vector<StmtId> assignments;
  for (const Declaration line : module.declarations) {
    if (line.kind != Declaration::Kind::variable) continue;
    Variable& global = module[line.variable()];
    if (!global.is_active || global.initialiser == ExprId::none) continue;
    if (module[global.initialiser].is_constant) continue;

    const ExprId value = std::exchange(global.initialiser, ExprId::none);
    const ExprId target = module.add_reference(line.variable());
    assignments.push_back(make_statement(module, make_assignment(module, target, value)));
    module[assignments.back()].location = global.location;
    global.is_written = true;
    if (module[value].has_side_effects) module.features.insert(Feature::nested_side_effect);
  }
  if (assignments.empty()) return;

  run_before_main(module, assignments);
  module[module.main].features.insert(module.features);
}

}  // namespace esslc::passes
