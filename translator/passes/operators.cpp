#include "translator/passes/operators.h"

#include <vector>

#include "translator/passes/build.h"
#include "translator/passes/formulas.h"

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

class OperatorSimplifier {
 public:
  explicit OperatorSimplifier(Module& module) : module_(module), formulas_(module) {}

  void run() {
    formulas_.for_each_operation([&](Expr& expr) {
      if (expr.op < Op::negate) return;
      if (expr.op == Op::equal || expr.op == Op::not_equal) return simplify_equality(expr);
      if (expr.type.columns() > 1) return simplify_for_matrices(expr);
      if (expr.type.holds_integer()) simplify_for_integers(expr);
    });
  }

 private:
  static Op arithmetic_of(const Expr& expr) {
    return expr.op == Op::compound_assign ? expr.compound_op() : expr.op;
  }

  void simplify_equality(Expr& expr) {
    const Type type = module_[expr.operand(0)].type;
    if (type.is_scalar()) return;
    const bool is_equal = expr.op == Op::equal;
    if (type.is_vector()) {
      const Term each =
          Term(module_, expr.operand(0))
              .call(type.with_base(Base::boolean), is_equal ? Builtin::equal : Builtin::not_equal,
                    Term(module_, expr.operand(1)));
      expr = module_[each.call(bool_type, is_equal ? Builtin::all : Builtin::any).take()];
      return;
    }
    formulas_.call(expr, "equal", equal_parts);
    if (!is_equal) expr = module_[make_negation(module_, module_.exprs.add(expr))];
  }

  void simplify_for_matrices(Expr& expr) {
    const Op op = arithmetic_of(expr);
    if (op == Op::negate) {
      expr = module_[(Term(module_, expr.operand(0)) * -1.0F).take()];
      return;
    }
    if (op != Op::add && op != Op::subtract && op != Op::divide) return;
    if (op != Op::divide && module_[expr.operand(0)].type == module_[expr.operand(1)].type) return;
    if (expr.op == Op::compound_assign) {
      expand_compound_assignment(module_, expr);
      return simplify_for_matrices(module_[expr.operand(1)]);
    }
    const std::string_view verb = op == Op::add ? "add" : "subtract";
    formulas_.write_out_or_call(expr, op == Op::divide ? "divide" : verb, by_columns);
  }

  void simplify_for_integers(Expr& expr) {
    const Op op = arithmetic_of(expr);
    if (op == Op::negate && expr.type.base() == Base::unsigned_integer) {
      expr = module_[(Term(module_, module_.add_scalar(uint_type, {}))
                          .apply(Op::subtract, expr.type, {{module_, expr.operand(0)}}))
                         .take()];
      return;
    }
    if (op < Op::shift_left || op > Op::bit_or) return;
    if (const Type count = module_[expr.operand(1)].type;
        op <= Op::shift_right && count.base() == Base::integer) {
      expr.operand(1) =
          make_conversion(module_, count.with_base(Base::unsigned_integer), expr.operand(1));
    }
    for (ExprId& operand : expr.operands()) {
      operand = make_splat(module_, operand, expr.type.rows());
    }
  }

  Module& module_;
  Formulas formulas_;
};

}  // namespace

void simplify_operators(Module& module) { OperatorSimplifier(module).run(); }

}  // namespace esslc::passes
