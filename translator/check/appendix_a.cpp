#include "translator/check/appendix_a.h"

#include "translator/ir/walk.h"

namespace esslc::check {
namespace {

// Whether the node's first operand is the index, and its second, if it has one, a constant.
bool pairs_with_constant(const ir::Module& module, const Expr& expr, VariableId index) {
  const Expr& first = module[expr.operand(0)];
  return first.op == Op::variable && first.variable() == index &&
         (expr.operand_count == 1 || module[expr.operand(1)].is_constant);
}

bool is_comparison(const Expr& expr) { return expr.op >= Op::less && expr.op <= Op::not_equal; }

bool is_step(const Expr& expr) {
  return ir::is_increment(expr.op) ||
         (expr.op == Op::compound_assign && expr.compound_op() <= Op::subtract);
}

}  // namespace

VariableId require_countable_loop(Context& context, const ir::Stmt& loop) {
  const ir::Module& module = context.module;
  const VariableId id = loop.init == StmtId::none ? VariableId::none : module[loop.init].variable;
  if (id == VariableId::none) {
    context.report_webgl(rules::loop_form, loop.location, "a `for` loop to declare one index");
    return id;
  }
  const ir::Variable& index = module[id];
  if (index.type.is_error()) return id;
  if ((index.type != int_type && index.type != float_type) || index.is_const ||
      index.initialiser == ExprId::none || !module[index.initialiser].is_constant) {
    context.report_webgl(rules::loop_form, index.location,
                         "a loop's index to be an `int` or a `float` that starts at a constant");
    return id;
  }

  const auto require = [&](ExprId part, bool (*has_form)(const Expr&), std::string_view what) {
    if (part == ExprId::none) {
      context.report_webgl(rules::loop_form, loop.location, what);
    } else if (const Expr& expr = module[part];
               !expr.type.is_error() &&
               !(has_form(expr) && pairs_with_constant(module, expr, id))) {
      context.report_webgl(rules::loop_form, expr.location, what);
    }
  };
  require(loop.value, is_comparison, "a loop's condition to compare its index with a constant");
  require(loop.step, is_step, "a loop's index to step by `++`, `--`, or `+=` or `-=` a constant");
  return id;
}

void require_unbounded_loops(Context& context, std::string_view keyword, Location location) {
  if (!context.has_appendix_a()) return;
  context.report_webgl(rules::loop_form, location,
                       fmt::format("a `for` loop in place of `{}`", keyword));
}

void require_simple_index(Context& context, const Expr& base, ExprId position) {
  const ir::Module& module = context.module;
  if (context.is_vertex() && base.op == Op::variable &&
      module[base.variable()].storage == Storage::uniform) {
    return;
  }
  const auto varies = [&](const Expr& expr) {
    return expr.op == Op::call || (expr.op == Op::variable && !expr.is_constant &&
                                   !is_loop_index(context, expr.variable()));
  };
  if (ir::any_node(module, position, varies)) {
    context.report_webgl(rules::index_form, module[position].location);
  }
}

}  // namespace esslc::check
