#include "translator/passes/simplify_operations.h"

#include "translator/passes/constructors.h"
#include "translator/passes/formulas.h"
#include "translator/passes/glsl_functions.h"
#include "translator/passes/operators.h"
#include "translator/passes/undefined_constants.h"

namespace esslc::passes {

using namespace ir;

void simplify_operations(Module& module, const TargetRow& target) {
  if (!target.gaps.intersects({Gap::undefined_constants, Gap::glsl_functions,
                               Gap::composite_operators, Gap::converting_constructors})) {
    return;
  }
  Formulas formulas(module);
  formulas.for_each_operation([&](Expr& expr) {
    if (expr.op == Op::construct) {
      if (target.lacks(Gap::converting_constructors)) simplify_constructor(module, formulas, expr);
      return;
    }
    const bool is_builtin = expr.op == Op::builtin;
    // Of the operators on floats, only those on matrices are ever changed.
    if (!is_builtin && (expr.op < Op::negate ||
                        (expr.type.base() == Base::floating && expr.type.columns() == 1))) {
      return;
    }
    // Before any constant operand is widened or converted.
    if (target.lacks(Gap::undefined_constants)) hide_refused_operand(module, formulas, expr);
    if (is_builtin) {
      if (target.lacks(Gap::glsl_functions)) emulate_glsl_function(module, formulas, expr);
    } else if (target.lacks(Gap::composite_operators)) {
      simplify_operator(module, formulas, expr);
    }
  });
}

}  // namespace esslc::passes
