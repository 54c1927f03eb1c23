#include "translator/passes/minify/simplify_expressions.h"

#include <algorithm>
#include <utility>

#include "translator/ir/walk.h"
#include "translator/passes/minify/fold_constants.h"
#include "translator/passes/minify/simplify_vectors.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

bool is_sum(Op op) { return op == Op::add || op == Op::subtract; }
bool is_product(Op op) { return op >= Op::multiply && op <= Op::remainder; }

// Whether the constant is this number, and lends `other` no precision.
bool is_number(const Expr& constant, int number, const Expr& other) {
  if (constant.op != Op::constant || !constant.type.is_scalar()) return false;
  if (constant.precision > other.precision) return false;
  return constant.type == float_type ? constant.values->as_float() == static_cast<float>(number)
                                     : constant.values->as_int() == number;
}

// Takes away the minus sign with which a term starts, if it has one.
bool remove_sign(Module& module, Expr& expr) {
  if (expr.op == Op::negate) {
    expr = module[expr.operand(0)];
    return true;
  }
  if (expr.op == Op::multiply || (expr.op == Op::divide && expr.type.base() == Base::floating)) {
    return remove_sign(module, module[expr.operand(0)]);
  }
  if (expr.op != Op::constant) return false;
  const Scalar value = *expr.values;
  const bool is_float = expr.type == float_type;
  const Scalar size = is_float ? Scalar::of(-value.as_float()) : Scalar{0U - value.bits};
  if (is_float ? !(size.as_float() > 0) : expr.type != int_type || size.as_int() <= 0) return false;
  expr.values = module[module.add_scalar(expr.type, size)].values;
  return true;
}

void swap_operands(Expr& expr) { std::swap(expr.operand(0), expr.operand(1)); }

void simplify_minus(Module& module, Expr& expr) {
  Expr& value = module[expr.operand(0)];
  if (remove_sign(module, value)) {
    expr = value;
  } else if (value.op == Op::subtract && !value.has_side_effects) {
    swap_operands(value);
    expr = value;
  } else if ((value.op == Op::multiply || value.op == Op::divide) &&
             value.type.base() == Base::floating) {
    const Expr& first = module[value.operand(0)];
    value.operand(0) = module.add(Op::negate, first.type, first.precision, {}, {value.operand(0)});
    Expr& negated = module[value.operand(0)];
    if (!first.is_constant || !fold(module, negated)) simplify_minus(module, negated);
    expr = value;
  }
}

// Also for a compound assignment.
bool drop_neutral_operand(Module& module, Expr& expr, Op op) {
  const Expr& left = module[expr.operand(0)];
  const Expr& right = module[expr.operand(1)];
  if (op > Op::divide) return false;
  const int neutral = is_sum(op) ? 0 : 1;
  const auto negate = [&](ExprId operand) {
    expr = module[module.add(Op::negate, expr.type, expr.precision, {}, {operand})];
    simplify_minus(module, expr);
  };
  if (is_number(right, neutral, left)) {
    expr = left;
  } else if ((expr.op == Op::add || expr.op == Op::multiply) && is_number(left, neutral, right)) {
    expr = right;
  } else if (expr.op == Op::multiply && is_number(right, -1, left)) {
    negate(expr.operand(0));
  } else if ((expr.op == Op::multiply && is_number(left, -1, right)) ||
             (expr.op == Op::subtract && is_number(left, 0, right))) {
    negate(expr.operand(1));
  } else {
    return false;
  }
  return true;
}

void simplify_arithmetic(Module& module, Expr& expr) {
  const bool is_compound = expr.op == Op::compound_assign;
  Expr& left = module[expr.operand(0)];
  Expr& right = module[expr.operand(1)];
  if (left.type.is_vector() && left.type == right.type) {
    replace_splat(module, right);
    const bool is_shift = expr.op == Op::shift_left || expr.op == Op::shift_right;
    if (right.type.is_vector() && !is_compound && !is_shift) replace_splat(module, left);
  }
  if (drop_neutral_operand(module, expr, is_compound ? expr.compound_op() : expr.op)) return;

  if (is_sum(expr.op) && remove_sign(module, right)) {
    expr.op = expr.op == Op::add ? Op::subtract : Op::add;
  }
  if (expr.has_side_effects) return;
  if (expr.op == Op::add && !is_sum(right.op) && remove_sign(module, left)) {
    expr.op = Op::subtract;
    return swap_operands(expr);
  }
  // An operand of the same precedence needs brackets only on the right.
  if (expr.op == Op::add && is_sum(right.op) && !is_sum(left.op)) swap_operands(expr);
  if (expr.op == Op::multiply && is_product(right.op) && !is_product(left.op) &&
      !is_matrix_product(left.type, right.type)) {
    swap_operands(expr);
  }
}

// Turns a condition into its opposite, where that needs no `!`.
bool invert(const Module& module, Expr& condition) {
  if (condition.op == Op::logical_not) {
    condition = module[condition.operand(0)];
    return true;
  }
  if (condition.op < Op::less || condition.op > Op::not_equal) return false;
  // Both `a < b` and `a >= b` are false for a NaN.
  if (condition.op < Op::equal && module[condition.operand(0)].type == float_type) return false;
  constexpr Op opposites[] = {Op::greater_equal, Op::less_equal, Op::greater,
                              Op::less,          Op::not_equal,  Op::equal};
  condition.op = opposites[index_of(condition.op) - index_of(Op::less)];
  return true;
}

void simplify_equality(Module& module, Expr& expr) {
  const Expr& right = module[expr.operand(1)];
  if (right.type != bool_type || !right.is_constant) return;
  const bool keeps_left = right.values->as_bool() == (expr.op == Op::equal);
  expr = module[keeps_left ? expr.operand(0) : negation_of(module, expr.operand(0))];
}

void simplify_logic(Module& module, Expr& expr) {
  const Expr& left = module[expr.operand(0)];
  const Expr& right = module[expr.operand(1)];
  const bool deciding = expr.op == Op::logical_or;
  if (left.is_constant) {
    expr = left.values->as_bool() == deciding ? left : right;
  } else if (right.is_constant && right.values->as_bool() != deciding) {
    expr = left;
  } else if (right.is_constant && !left.has_side_effects) {
    expr = right;
  }
}

void simplify_select(Module& module, Expr& expr) {
  Expr& condition = module[expr.operand(0)];
  if (condition.is_constant) {
    const Precision precision = expr.precision;
    const Expr& chosen = module[expr.operand(condition.values->as_bool() ? 1 : 2)];
    if (chosen.op != Op::constant && chosen.precision != precision) return;
    expr = chosen;
    expr.precision = precision;
    return;
  }
  if (condition.op == Op::logical_not && invert(module, condition)) {
    std::swap(expr.operand(1), expr.operand(2));
  }
  // Drivers go wrong on side effects after `&&` and `||`.
  if (expr.type != bool_type || expr.has_side_effects) return;
  const bool is_first_constant = module[expr.operand(1)].is_constant;
  const Expr& constant = module[expr.operand(is_first_constant ? 1 : 2)];
  if (!constant.is_constant) return;
  const bool value = constant.values->as_bool();
  const ExprId test =
      value == is_first_constant ? expr.operand(0) : negation_of(module, expr.operand(0));
  expr = module[module.add(value ? Op::logical_or : Op::logical_and, bool_type, Precision::none,
                           expr.location, {test, expr.operand(is_first_constant ? 2 : 1)})];
  simplify_logic(module, expr);
}

// What a variable indexes must not turn into a swizzle or an output, nor an interpolant into a
// swizzle.
Form form_of_first_operand(const Module& module, const Expr& expr) {
  const bool interpolates = expr.op == Op::builtin &&
                            expr.builtin() >= Builtin::interpolate_at_centroid &&
                            expr.builtin() <= Builtin::interpolate_at_offset;
  return interpolates || is_dynamic_index(module, expr) ? Form::fixed : Form::free;
}

void simplify_leaf(const Module& module, Expr& expr) {
  if (expr.op != Op::variable) return;
  const Scalar* values = module[expr.variable()].values;
  if (values != nullptr && is_plain_value(module, expr.type)) make_constant(expr, values);
}

}  // namespace

void simplify_expression(Module& module, Survey& survey, ExprId id, Form form) {
  Expr& expr = module[id];
  if (expr.op <= Op::variable) return simplify_leaf(module, expr);

  // Backwards, so that it is known whether an index is constant.
  bool is_constant = true;
  for (std::uint32_t i = expr.operand_count; i-- > 0;) {
    Expr& operand = module[expr.operand(i)];
    if (operand.op <= Op::variable) {
      simplify_leaf(module, operand);
    } else {
      simplify_expression(module, survey, expr.operand(i),
                          i == 0 ? form_of_first_operand(module, expr) : Form::free);
    }
    is_constant &= operand.is_constant;
  }
  if (expr.op == Op::call) expr.has_side_effects = survey[expr.function()].has_side_effects();
  refresh(module, expr);
  if ((is_constant || expr.op == Op::index) && fold(module, expr)) return;
  if (form == Form::free) simplify_node(module, expr);
}

void simplify_node(Module& module, Expr& expr) {
  switch (expr.op) {
    case Op::swizzle:
    case Op::index:
    case Op::construct:
    case Op::builtin: return simplify_vector(module, expr);
    case Op::negate: return simplify_minus(module, expr);
    case Op::logical_not:
      if (invert(module, module[expr.operand(0)])) expr = module[expr.operand(0)];
      return;
    case Op::equal:
    case Op::not_equal: return simplify_equality(module, expr);
    case Op::logical_and:
    case Op::logical_or: return simplify_logic(module, expr);
    case Op::select: return simplify_select(module, expr);
    case Op::sequence:
      if (!module[expr.operand(0)].has_side_effects) expr = module[expr.operand(1)];
      return;
    case Op::compound_assign: return simplify_arithmetic(module, expr);
    default:
      if (expr.op >= Op::add && expr.op <= Op::bit_or) simplify_arithmetic(module, expr);
  }
}

ExprId negation_of(Module& module, ExprId condition) {
  if (invert(module, module[condition])) return condition;
  return module.add(Op::logical_not, bool_type, Precision::none, {}, {condition});
}

}  // namespace esslc::passes::minifier
