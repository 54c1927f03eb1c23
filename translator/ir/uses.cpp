#include "translator/ir/uses.h"

#include <algorithm>

namespace esslc::ir {
namespace {

template <class Id>
void sort_without_repeats(std::vector<Id>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

void add_node(const Module& module, const Expr& expr, Uses& uses) {
  if (expr.op == Op::variable && module[expr.variable()].is_global()) {
    uses.globals.push_back(expr.variable());
  } else if (expr.op == Op::call) {
    uses.callees.push_back(expr.function());
    uses.has_side_effects |= module[expr.function()].has_side_effects;
  } else if (expr.op == Op::builtin) {
    uses.features.insert(features_of(module, expr));
  } else if (expr.op == Op::select && module.is_desktop() &&
             (expr.type.is_array() || expr.type.holds_struct())) {
    uses.features.insert(Feature::aggregate_choice);
  } else if (is_dynamic_index(module, expr)) {
    uses.features.insert(Feature::dynamic_index);
  } else if (flattens_matrix(module, expr)) {
    uses.features.insert(Feature::flattened_matrix);
  }

  for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
    if (expr.operand_count > 1 && module[expr.operand(i)].has_side_effects) {
      uses.features.insert(Feature::nested_side_effect);
    }
    if (writes_operand(module, expr, i)) {
      uses.written.push_back(module.root_variable(expr.operand(i)));
      uses.has_side_effects |= module[uses.written.back()].is_global();
    }
  }
}

void add_statement(const Module& module, const Stmt& stmt, Uses& uses) {
  if (stmt.kind == StmtKind::discard) {
    uses.has_side_effects = true;
    uses.features.insert(Feature::discard_statement);
  }
  if (stmt.kind == StmtKind::switch_on) uses.features.insert(Feature::switch_statement);
  if (stmt.kind == StmtKind::declaration && module[stmt.variable].initialiser == ExprId::none) {
    uses.features.insert(Feature::uninitialised_local);
  }
  for_each_root(module, stmt, [&](ExprId root) {
    for_each_expr(module, root, [&](const Expr& expr) { add_node(module, expr, uses); });
  });
}

}  // namespace

Uses uses_of(const Module& module, const Function& function) {
  Uses uses;
  // An `out` argument is written even if the body never touches the parameter.
  uses.has_side_effects = std::ranges::any_of(function.parameters, [&](VariableId id) {
    return module[id].storage != Storage::parameter_in;
  });
  for_each_stmt(module, function.body,
                [&](const Stmt& stmt) { add_statement(module, stmt, uses); });
  sort_without_repeats(uses.callees);
  sort_without_repeats(uses.globals);
  sort_without_repeats(uses.written);
  return uses;
}

void note_uses(Module& module, Function& function) {
  const Uses uses = uses_of(module, function);
  function.callees = module.arena.copy(std::span(uses.callees));
  function.globals = module.arena.copy(std::span(uses.globals));
  function.features = uses.features;
  function.has_side_effects = uses.has_side_effects;
  module.features.insert(uses.features);
  for (const VariableId id : uses.globals) module[id].is_used = module[id].is_active = true;
  for (const VariableId id : uses.written) module[id].is_used = module[id].is_written = true;
}

}  // namespace esslc::ir
