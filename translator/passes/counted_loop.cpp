#include "translator/passes/counted_loop.h"

#include "translator/ir/walk.h"

namespace esslc::passes {

using namespace ir;

namespace {

bool is_written_in(const Module& module, VariableId variable, StmtId body) {
  bool is_written = false;
  for_each_stmt(module, body, [&](const Stmt& stmt) {
    for_each_root(module, stmt, [&](ExprId root) {
      for_each_written(module, root, [&](VariableId each) { is_written |= each == variable; });
    });
  });
  return is_written;
}

// As in `i++` and `i < 4`.
bool joins_index_and_constant(const Module& module, const Expr& expr, VariableId index) {
  const Expr& left = module[expr.operand(0)];
  return left.op == Op::variable && left.variable() == index &&
         (expr.operand_count == 1 || module[expr.operand(1)].is_constant);
}

}  // namespace

std::optional<CountedLoop> as_counted_loop(const Module& module, const Stmt& stmt) {
  if (stmt.kind != StmtKind::for_loop || stmt.init == StmtId::none || stmt.value == ExprId::none ||
      stmt.step == ExprId::none || module[stmt.init].kind != StmtKind::declaration) {
    return {};
  }
  const VariableId id = module[stmt.init].variable;
  const Variable& index = module[id];
  if (!index.type.is_scalar() || index.initialiser == ExprId::none ||
      !module[index.initialiser].is_constant) {
    return {};
  }

  const Expr& test = module[stmt.value];
  const Expr& step = module[stmt.step];
  const bool adds = step.op == Op::compound_assign && step.compound_op() <= Op::subtract;
  if (test.op < Op::less || test.op > Op::not_equal || !(adds || is_increment(step.op)) ||
      !joins_index_and_constant(module, test, id) || !joins_index_and_constant(module, step, id)) {
    return {};
  }
  if (module.profile != Profile::webgl1 && is_written_in(module, id, stmt.body)) return {};

  const Scalar one = index.type == float_type ? Scalar::of(1.0F) : Scalar::of(1);
  return CountedLoop{
      .index = id,
      .start = *module[index.initialiser].values,
      .comparison = test.op,
      .limit = *module[test.operand(1)].values,
      .steps_down = adds ? step.compound_op() == Op::subtract
                         : step.op == Op::pre_decrement || step.op == Op::post_decrement,
      .step = adds ? *module[step.operand(1)].values : one};
}

}  // namespace esslc::passes
