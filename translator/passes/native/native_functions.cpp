#include "translator/passes/native/native_functions.h"

#include <array>

#include "translator/ir/uses.h"
#include "translator/passes/build.h"
#include "translator/passes/formulas.h"
#include "translator/passes/glsl_functions.h"

namespace esslc::passes {

using namespace ir;

namespace {

bool is_same_place(const Module& module, const Expr& left, const Expr& right) {
  if (left.op != right.op || left.type != right.type || left.detail != right.detail) return false;
  if (left.op != Op::field && left.op != Op::swizzle) return left.op == Op::variable;
  return is_same_place(module, module[left.operand(0)], module[right.operand(0)]);
}

// ESSL 1.00 has no isnan, and shaders write this in its place.
bool compares_float_with_itself(const Module& module, const Expr& expr) {
  return (expr.op == Op::equal || expr.op == Op::not_equal) &&
         module[expr.operand(0)].type == float_type &&
         is_same_place(module, module[expr.operand(0)], module[expr.operand(1)]);
}

bool interpolates_flat_input(const Module& module, const Expr& expr) {
  return features_of(module, expr).contains(Feature::interpolation_function) &&
         module[module.root_variable(expr.operand(0))].interpolation == Interpolation::flat;
}

// The second argument stays only for its side effects. Operands have been ordered, so it may go
// first.
ExprId uninterpolated(Module& module, const Expr& call) {
  if (call.operand_count == 1) return call.operand(0);
  return make_sequence(module, std::array{call.operand(1), call.operand(0)});
}

}  // namespace

void replace_native_functions(Module& module) {
  Formulas formulas(module);
  const auto replace = [&](Expr& call, Formulas::Formula formula) {
    formulas.call(call, name_of(call.builtin()), formula);
  };
  formulas.for_each_operation([&](Expr& expr) {
    if (compares_float_with_itself(module, expr)) {
      const ExprId is_nan = Term(module, expr.operand(0)).call(bool_type, Builtin::isnan).take();
      replace(module[is_nan], non_finite_formula);
      expr = module[expr.op == Op::equal ? make_negation(module, is_nan) : is_nan];
    }
    if (interpolates_flat_input(module, expr)) expr = module[uninterpolated(module, expr)];
    if (expr.op != Op::builtin) return;
    if (expr.builtin() == Builtin::mod) return replace(expr, mod_formula);
    if (expr.builtin() == Builtin::isnan || expr.builtin() == Builtin::isinf) {
      replace(expr, non_finite_formula);
    }
  });
}

}  // namespace esslc::passes
