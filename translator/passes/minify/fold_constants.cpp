#include "translator/passes/minify/fold_constants.h"

#include <algorithm>
#include <cmath>

#include "translator/ir/fold.h"
#include "translator/passes/build.h"
#include "translator/passes/definite_assignment.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

bool is_computed_from_values(const Expr& expr) {
  if (expr.op == Op::builtin) return is_foldable(expr.builtin());
  return is_access(expr.op) || expr.op == Op::construct ||
         (expr.op >= Op::negate && expr.op <= Op::logical_or);
}

Folded compute(const Module& module, const Expr& expr, std::span<Scalar> result) {
  if (expr.op == Op::swizzle) {
    const Scalar* whole = module[expr.operand(0)].values;
    for (unsigned i = 0; i < result.size(); ++i) result[i] = whole[expr.swizzle_component(i)];
    return Folded::defined;
  }
  if (expr.op == Op::construct) return fold_constructor(module, expr.type, expr.operands(), result);
  const Folded folded = expr.op == Op::builtin
                            ? fold_builtin(module, expr.builtin(), expr.operands(), result)
                            : fold_operator(module, expr.op, expr.type, expr.operands(), result);
  const auto is_finite = [](Scalar each) { return std::isfinite(each.as_float()); };
  const bool overflows =
      expr.type.base() == Base::floating && !std::ranges::all_of(result, is_finite);
  return overflows ? Folded::undefined : folded;
}

}  // namespace

bool fold(Module& module, Expr& expr) {
  if (expr.op == Op::index) {
    Expr& index = module[expr.operand(1)];
    if (index.is_constant &&
        index.values->as_uint() >= module[expr.operand(0)].type.index_limit()) {
      hide_constant(module, index);
    }
  }
  const auto is_constant = [&](ExprId id) { return module[id].is_constant; };
  if (!std::ranges::all_of(expr.operands(), is_constant) || !is_computed_from_values(expr)) {
    return false;
  }
  if (expr.op == Op::field || expr.op == Op::index) {
    const Expr& whole = module[expr.operand(0)];
    make_constant(expr,
                  whole.values + offset_of_part(module, whole.type, part_picked_by(module, expr)));
    return true;
  }
  // This would copy large constants that so far have a name.
  const auto is_named = [&](ExprId id) { return module[id].op == Op::variable; };
  if (std::ranges::any_of(expr.operands(), is_named)) return false;

  const std::span<Scalar> result = module.arena.allocate<Scalar>(module.scalar_count(expr.type));
  if (compute(module, expr, result) == Folded::defined) {
    make_constant(expr, result.data());
    return true;
  }
  const auto precision_of = [&](ExprId id) -> Precision { return module[id].precision; };
  hide_constant(module, module[std::ranges::max(expr.operands(), {}, precision_of)]);
  return false;
}

void hide_constant(Module& module, Expr& constant) {
  const bool lacks_precision =
      constant.precision == Precision::none && constant.type.takes_precision();
  const VariableId global =
      make_variable(module, "esslc_Value", constant.type,
                    lacks_precision ? Precision::high : constant.precision, Storage::global);
  module[global].initialiser = module.exprs.add(constant);
  module.declarations.push_back(Declaration::of(global));
  constant = module[module.add_reference(global, constant.location)];
}

}  // namespace esslc::passes::minifier
