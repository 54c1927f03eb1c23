#include "translator/passes/minify/shorten_assignments.h"

#include "translator/ir/walk.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

bool commutes(const Module& module, const Expr& operation) {
  if (operation.op != Op::multiply) return operation.op == Op::add || operation.op >= Op::bit_and;
  return !is_matrix_product(module[operation.operand(0)].type, module[operation.operand(1)].type);
}

void make_compound(const Module& module, Expr& assignment) {
  const Expr& target = module[assignment.operand(0)];
  const Expr& value = module[assignment.operand(1)];
  if (value.op < Op::add || value.op > Op::bit_or) return;
  const bool is_left = same_value(module, target, module[value.operand(0)]);
  if (!is_left &&
      !(commutes(module, value) && same_value(module, target, module[value.operand(1)]))) {
    return;
  }
  assignment.op = Op::compound_assign;
  assignment.detail = index_of(value.op);
  assignment.operand(1) = value.operand(is_left ? 1 : 0);
}

bool is_one(const Expr& expr) {
  if (expr.op != Op::constant || !expr.type.is_scalar()) return false;
  return expr.values->bits == (expr.type == float_type ? Scalar::of(1.0F) : Scalar::of(1)).bits;
}

// For an expression whose value is not used.
void shorten(const Module& module, Expr& expr) {
  if (expr.op == Op::assign) make_compound(module, expr);
  // One spelling for all compresses best.
  if (expr.op == Op::pre_increment) expr.op = Op::post_increment;
  if (expr.op == Op::pre_decrement) expr.op = Op::post_decrement;
  if (expr.op != Op::compound_assign || expr.compound_op() > Op::subtract) return;
  if (expr.type.is_matrix() || !is_one(module[expr.operand(1)])) return;
  expr.op = expr.compound_op() == Op::add ? Op::post_increment : Op::post_decrement;
  expr.detail = 0;
  expr.operand_count = 1;
}

}  // namespace

void shorten_assignments(Module& module, Survey& survey) {
  for (const FunctionId id : survey.functions()) {
    for_each_stmt(module, module[id].body, [&](const Stmt& stmt) {
      if (stmt.kind == StmtKind::expression) shorten(module, module[stmt.value]);
      if (stmt.step != ExprId::none) shorten(module, module[stmt.step]);
    });
  }
}

}  // namespace esslc::passes::minifier
