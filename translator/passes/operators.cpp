#include "translator/passes/operators.h"

#include <vector>

#include "translator/passes/build.h"
#include "translator/passes/constructors.h"

namespace esslc::passes {

using namespace ir;

namespace {

Term by_columns(const Formulas::Given& given) {
  const Type type = given.node.type;
  return matrix_of(type, [&](unsigned i) {
    const auto column = [i](const Term& term) { return term.type().is_matrix() ? term[i] : term; };
    const Term left = column(given.operands[0]);
    return left.apply(given.node.op, type.indexed(), {column(given.operands[1])});
  });
}

Term are_equal(const Term& a, const Term& b) { return a.apply(Op::equal, bool_type, {b}); }

Term equal_parts(const Formulas::Given& given) {
  Module& module = given.module;
  const Term& a = given.operands[0];
  const Term& b = given.operands[1];
  const Type type = a.type();
  if (type.is_array()) {
    given.function->repeat(type.length(), [&](const Term& i) {
      const auto element = [&](const Term& array) {
        return array.apply(Op::index, type.element(), {i});
      };
      const ExprId differs = make_negation(module, are_equal(element(a), element(b)).take());
      return make_if(module, differs,
                     make_returning_block(module, module.add_scalar(bool_type, Scalar::of(false))));
    });
    return {module, module.add_scalar(bool_type, Scalar::of(true))};
  }
  std::vector<ExprId> tests;
  const std::size_t count =
      type.is_matrix() ? type.columns() : module[type.structure()].fields.size();
  for (unsigned i = 0; i < count; ++i) {
    const auto part = [&](const Term& whole) {
      return type.is_matrix() ? whole[i] : Term(module, make_field(module, whole.take(), i));
    };
    tests.push_back(are_equal(part(a), part(b)).take());
  }
  return {module, make_chain(module, Op::logical_and, tests)};
}

Op arithmetic_of(const Expr& expr) {
  return expr.op == Op::compound_assign ? expr.compound_op() : expr.op;
}

void simplify_equality(Module& module, Formulas& formulas, Expr& expr) {
  const Type type = module[expr.operand(0)].type;
  if (type.is_scalar()) return;
  const bool is_equal = expr.op == Op::equal;
  if (type.is_vector()) {
    const Term each =
        Term(module, expr.operand(0))
            .call(type.with_base(Base::boolean), is_equal ? Builtin::equal : Builtin::not_equal,
                  Term(module, expr.operand(1)));
    expr = module[each.call(bool_type, is_equal ? Builtin::all : Builtin::any).take()];
    return;
  }
  formulas.call(expr, "equal", equal_parts);
  if (!is_equal) expr = module[make_negation(module, module.exprs.add(expr))];
}

void simplify_for_matrices(Module& module, Formulas& formulas, Expr& expr) {
  const Op op = arithmetic_of(expr);
  if (op == Op::negate) {
    expr = module[(Term(module, expr.operand(0)) * -1.0F).take()];
    return;
  }
  if (op != Op::add && op != Op::subtract && op != Op::divide) return;
  if (op != Op::divide && module[expr.operand(0)].type == module[expr.operand(1)].type) return;
  if (expr.op == Op::compound_assign) {
    expand_compound_assignment(module, expr);
    return simplify_for_matrices(module, formulas, module[expr.operand(1)]);
  }
  const std::string_view verb = op == Op::add ? "add" : "subtract";
  formulas.write_out_or_call(expr, op == Op::divide ? "divide" : verb, by_columns);
}

void simplify_for_integers(Module& module, Expr& expr) {
  const Op op = arithmetic_of(expr);
  if (op == Op::negate && expr.type.base() == Base::unsigned_integer) {
    expr = module[(Term(module, module.add_scalar(uint_type, {}))
                       .apply(Op::subtract, expr.type, {{module, expr.operand(0)}}))
                      .take()];
    return;
  }
  if (op < Op::shift_left || op > Op::bit_or) return;
  if (op <= Op::shift_right) {
    expr.operand(1) = with_base(module, expr.operand(1), Base::unsigned_integer);
  }
  for (ExprId& operand : expr.operands()) {
    operand = make_splat(module, operand, expr.type.rows());
  }
}

}  // namespace

void simplify_operator(Module& module, Formulas& formulas, Expr& expr) {
  if (expr.op == Op::equal || expr.op == Op::not_equal) {
    return simplify_equality(module, formulas, expr);
  }
  if (expr.type.columns() > 1) return simplify_for_matrices(module, formulas, expr);
  if (expr.type.holds_integer()) simplify_for_integers(module, expr);
}

}  // namespace esslc::passes
