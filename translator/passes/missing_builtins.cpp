#include "translator/passes/missing_builtins.h"

#include "translator/ir/walk.h"
#include "translator/rules/bridge.h"

namespace esslc::passes {

using namespace ir;

namespace {

// `none` if only code that a pass has added names it.
Location first_use(const Module& module, VariableId id) {
  Location first = Location::none;
  for_each_reachable(module, [&](const Function& function) {
    for_each_expr(module, function.body, [&](const Expr& expr) {
      if (expr.op != Op::variable || expr.variable() != id) return;
      if (expr.location == Location::none) return;
      if (first == Location::none || expr.location < first) first = expr.location;
    });
  });
  return first;
}

}  // namespace

void report_missing_builtins(const Module& module, const TargetRow& target,
                             Diagnostics& diagnostics) {
  const auto report = [&](Gap gap, BuiltinVariable which, const Rule& rule) {
    if (!target.lacks(gap) || module.active_builtin(which) == VariableId::none) return;
    const Location use = first_use(module, module.builtin(which));
    if (use != Location::none) diagnostics.report(rule, use);
  };
  report(Gap::sized_points, BuiltinVariable::point_size, rules::point_size_ignored);
  report(Gap::sized_points, BuiltinVariable::point_coord, rules::no_point_coord);
  report(Gap::sample_position, BuiltinVariable::sample_position, rules::no_sample_position);
}

}  // namespace esslc::passes
