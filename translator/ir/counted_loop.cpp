#include "translator/ir/counted_loop.h"

#include <algorithm>

#include "translator/ir/walk.h"

namespace esslc::ir {
namespace {

// Whether the node's first operand is the index, and its second, if it has one, a constant.
bool pairs_with_constant(const Module& module, const Expr& expr, VariableId index) {
  const Expr& first = module[expr.operand(0)];
  return first.op == Op::variable && first.variable() == index &&
         (expr.operand_count == 1 || module[expr.operand(1)].is_constant);
}

bool adds_or_subtracts(const Expr& step) {
  return step.op == Op::compound_assign && step.compound_op() <= Op::subtract;
}

bool is_written_in(const Module& module, VariableId variable, StmtId body) {
  bool is_written = false;
  for_each_stmt(module, body, [&](const Stmt& stmt) {
    for_each_root(module, stmt, [&](ExprId root) {
      for_each_written(module, root, [&](VariableId each) { is_written |= each == variable; });
    });
  });
  return is_written;
}

}  // namespace

bool starts_at_constant(const Module& module, const Variable& index) {
  return index.type.is_scalar() && !index.is_const && index.initialiser != ExprId::none &&
         module[index.initialiser].is_constant;
}

bool compares_with_constant(const Module& module, const Expr& condition, VariableId index) {
  return condition.op >= Op::less && condition.op <= Op::not_equal &&
         pairs_with_constant(module, condition, index);
}

bool steps_by_constant(const Module& module, const Expr& step, VariableId index) {
  return (is_increment(step.op) || adds_or_subtracts(step)) &&
         pairs_with_constant(module, step, index);
}

std::optional<CountedLoop> as_counted_loop(const Module& module, const Stmt& stmt) {
  if (stmt.kind != StmtKind::for_loop || stmt.init == StmtId::none || stmt.value == ExprId::none ||
      stmt.step == ExprId::none || module[stmt.init].kind != StmtKind::declaration) {
    return {};
  }
  const VariableId id = module[stmt.init].variable;
  const Variable& index = module[id];
  const Expr& condition = module[stmt.value];
  const Expr& step = module[stmt.step];
  if (!starts_at_constant(module, index) || !compares_with_constant(module, condition, id) ||
      !steps_by_constant(module, step, id)) {
    return {};
  }
  // For WebGL 1, the checker has already refused a body that writes the index.
  if (module.profile != Profile::webgl1 && is_written_in(module, id, stmt.body)) return {};

  const bool has_amount = adds_or_subtracts(step);
  const Scalar one = index.type == float_type ? Scalar::of(1.0F) : Scalar::of(1);
  return CountedLoop{
      .index = id,
      .start = *module[index.initialiser].values,
      .comparison = condition.op,
      .limit = *module[condition.operand(1)].values,
      .steps_down = has_amount ? step.compound_op() == Op::subtract
                               : step.op == Op::pre_decrement || step.op == Op::post_decrement,
      .step = has_amount ? *module[step.operand(1)].values : one};
}

bool takes_any_index(const Module& module, const Expr& indexed) {
  return module.stage == Stage::vertex && indexed.op == Op::variable &&
         module[indexed.variable()].storage == Storage::uniform;
}

bool is_constant_when_unrolled(const Module& module, ExprId id,
                               std::span<const VariableId> loop_indices) {
  return !any_node(module, id, [&](const Expr& expr) {
    if (expr.op != Op::variable) return expr.op == Op::call;
    return !expr.is_constant &&
           std::ranges::find(loop_indices, expr.variable()) == loop_indices.end();
  });
}

}  // namespace esslc::ir
