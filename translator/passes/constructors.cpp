#include "translator/passes/constructors.h"

#include <algorithm>
#include <string>
#include <vector>

#include "translator/ir/fold.h"
#include "translator/passes/build.h"
#include "translator/passes/formulas.h"

namespace esslc::passes {

using namespace ir;

ExprId with_base(Module& module, ExprId value, Base base) {
  const Expr& expr = module[value];
  if (expr.type.base() == base) return value;
  const Type type = expr.type.with_base(base);
  // A named constant keeps its name where the conversion is sure to be defined.
  if (!expr.is_constant || (expr.op == Op::variable && base == Base::floating)) {
    return make_conversion(module, type, value);
  }
  const std::span<Scalar> values = module.arena.allocate<Scalar>(type.components());
  fold_constructor(module, type, {&value, 1}, values);
  return module.add_constant(type, expr.precision, expr.location, values.data());
}

namespace {

// From one scalar, or from one matrix of another size.
Term resized_matrix(const Formulas::Given& given) {
  const Type type = given.node.type;
  const Term& from = given.operands[0];
  const bool is_diagonal = from.type().is_scalar();
  return matrix_of(type, [&](unsigned column) {
    std::vector<Term> parts;
    unsigned row = 0;
    if (!is_diagonal && column < from.type().columns()) {
      row = std::min(type.rows(), from.type().rows());
      parts.push_back(from[column].first(row));
      if (row == type.rows()) return parts[0];
    }
    for (; row < type.rows(); ++row) {
      parts.push_back(row == column && is_diagonal ? from
                                                   : from.term_of(row == column ? 1.0F : 0.0F));
    }
    return Term::construct(type.indexed(), parts);
  });
}

// From arguments whose columns and vectors must be taken apart.
Term regrouped(const Formulas::Given& given) {
  Module& module = given.module;
  const Type type = given.node.type;
  std::vector<Term> scalars;
  for (const Term& operand : given.operands) {
    const unsigned rows = operand.type().rows();
    for (unsigned i = 0; i < operand.type().components() && scalars.size() < type.components();
         ++i) {
      const Term vector = operand.type().is_matrix() ? operand[i / rows] : operand;
      const ExprId scalar = make_slice(module, vector.take(), i % rows, 1);
      scalars.emplace_back(module, with_base(module, scalar, type.base()));
    }
  }
  return Term::construct(type, scalars);
}

}  // namespace

void simplify_constructor(Module& module, Formulas& formulas, Expr& expr) {
  const Type type = expr.type;
  if (!type.is_basic()) return;
  const auto all_operands = [&](const auto& holds) {
    return std::ranges::all_of(expr.operands(), [&](ExprId id) { return holds(module[id].type); });
  };
  const auto use = [&](Formulas::Formula formula) {
    formulas.write_out_or_call(expr, std::string(keyword_of(type)) + "_from", formula);
  };

  const Type first = module[expr.operand(0)].type;
  if (type.is_matrix() && first != type) {
    if (expr.operand_count == 1 && !first.is_vector()) {
      if (first.is_scalar()) expr.operand(0) = with_base(module, expr.operand(0), Base::floating);
      return use(resized_matrix);
    }
    if (!all_operands([](Type each) { return each.is_scalar(); }) &&
        !all_operands([&](Type each) { return each.is_vector() && each.rows() == type.rows(); })) {
      return use(regrouped);
    }
  } else if (first != type && !all_operands([](Type each) { return !each.is_matrix(); })) {
    return use(regrouped);
  }

  unsigned missing = type.components();
  for (ExprId& operand : expr.operands()) {
    if (module[operand].type.rows() > missing) operand = make_slice(module, operand, 0, missing);
    missing -= module[operand].type.components();
    operand = with_base(module, operand, type.base());
  }
  if (module[expr.operand(0)].type == type) expr = module[expr.operand(0)];
}

}  // namespace esslc::passes
