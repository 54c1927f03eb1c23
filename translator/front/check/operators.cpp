#include <array>

#include "translator/front/check/advice.h"
#include "translator/front/check/conversions.h"
#include "translator/front/check/expressions.h"

namespace esslc::check {
namespace {

bool is_number(Type type) { return !type.is_array() && type.holds_number(); }
bool is_integer(Type type) { return !type.is_array() && type.holds_integer(); }

// The result type, if two numbers have the same shape or one of them is a scalar.
Type componentwise(Type left, Type right) {
  if (left.base() != right.base()) return error_type;
  if (left == right || right.rows() == 1) return left;
  return left.rows() == 1 ? right : error_type;
}

Type product(Type left, Type right) {
  if ((left.columns() == 1 && right.columns() == 1) || left.rows() == 1 || right.rows() == 1 ||
      left.base() != right.base()) {
    return componentwise(left, right);
  }
  if (left.index_limit() != right.rows()) return error_type;
  if (!left.is_matrix()) return Type::vector(Base::floating, right.columns());
  return Type::matrix(right.columns(), left.rows());
}

Type result_of(Op op, Type left, Type right) {
  if (op >= Op::add && op <= Op::divide) {
    if (!is_number(left) || !is_number(right)) return error_type;
    return op == Op::multiply ? product(left, right) : componentwise(left, right);
  }
  const auto only_if = [](bool fits, Type type) { return fits ? type : error_type; };
  const bool are_integers = is_integer(left) && is_integer(right);
  switch (op) {
    case Op::shift_left:
    case Op::shift_right:
      return only_if(are_integers && (right.is_scalar() || right.rows() == left.rows()), left);
    case Op::less:
    case Op::greater:
    case Op::less_equal:
    case Op::greater_equal:
      return only_if(is_number(left) && left == right && left.is_scalar(), bool_type);
    case Op::equal:
    case Op::not_equal: return only_if(left == right, bool_type);
    case Op::logical_and:
    case Op::logical_xor:
    case Op::logical_or: return only_if(left == bool_type && right == bool_type, bool_type);
    default: return only_if(are_integers, componentwise(left, right));
  }
}

// `spelling` may be that of the compound assignment.
void require_version(Context& context, Op op, std::string_view spelling, Location location) {
  if ((op == Op::bit_not || (op >= Op::remainder && op <= Op::bit_or)) &&
      !context.has(constructs::integer_operators)) {
    context.require(constructs::integer_operators, location, fmt::format("`{}`", spelling));
  }
}

[[gnu::cold]] ExprId wrong_operands(Context& context, Op op, std::string_view spelling,
                                    const Expr& left, const Expr& right, Location location) {
  if (left.type.is_error() || right.type.is_error()) return context.error(location);
  const Diagnostics::Report report =
      context.report(rules::wrong_operands, location, spelling, context.spell(left.type),
                     context.spell(right.type));
  if (op == Op::remainder && left.type.base() == Base::floating) {
    report.help("for floats, use `mod`");
  } else if (is_number(left.type) && is_number(right.type)) {
    // Advise converting an integer literal if there is one, and otherwise the integer operand.
    const bool convert_left =
        right.type.base() == Base::floating || (left.op == Op::constant && left.type == int_type);
    advise_conversion(context, report, (convert_left ? right : left).type.base(),
                      convert_left ? left : right);
  }
  return context.error(location);
}

[[gnu::cold]] ExprId wrong_operand(Context& context, std::string_view spelling, Type type,
                                   Location location) {
  if (!type.is_error()) {
    context.report(rules::wrong_operand, location, spelling, context.spell(type));
  }
  return context.error(location);
}

// For operands that do not fit as they are.
[[gnu::noinline]] ExprId converting_binary(Context& context, Op op, ExprId left, ExprId right,
                                           Location location) {
  const Expr& a = context.module[left];
  const Expr& b = context.module[right];
  const ExprId new_left = converted_beside(context, left, b.type);
  const ExprId new_right = converted_beside(context, right, a.type);
  if (result_of(op, context.module[new_left].type, context.module[new_right].type).is_error()) {
    return wrong_operands(context, op, ir::spelling_of(op), a, b, location);
  }
  return binary(context, op, new_left, new_right, location);
}

// Whether the browser reduces `(a, b)` and `true ? b : c` to this `b`, which may then be assigned
// to or serve in a loop's header. It does unless `b` has a qualifier that the whole would lack.
bool replaces_whole_expression(const ir::Module& module, ExprId id) {
  if (module.is_desktop()) return false;
  const Expr& expr = module[id];
  if (expr.op == Op::variable && module[expr.variable()].storage != Storage::local) return false;
  return !is_constant_at_run_time(module, id);
}

}  // namespace

bool require_copyable(Context& context, Type type, std::string_view op, Location location) {
  if (type.is_basic()) return true;
  const ir::Module& module = context.module;
  if (type.is_error() || type.is_void() || module.has_sampler(type) || module.is_block(type) ||
      (context.is_desktop() && type.length() == unknown_length)) {
    wrong_operand(context, op, type, location);
    return false;
  }
  if (!context.has(constructs::array_values) && module.has_array(type)) {
    context.require(constructs::array_values, location,
                    fmt::format("`{}` on an array, or a struct that holds one,", op));
    return false;
  }
  return true;
}

ExprId unary_plus(Context& context, ExprId operand, Location location) {
  const Expr& value = context.module[operand];
  if (!is_number(value.type)) return wrong_operand(context, "+", value.type, location);
  // The plus leaves a node only where a rule can tell the difference: `+x` is not an lvalue, `+i++`
  // is not a valid loop step, and the browser does not look through `+(a, b)`.
  const bool is_lvalue = context.module.root_variable(operand) != VariableId::none;
  if (!is_lvalue && !value.has_side_effects && value.op != Op::sequence) return operand;
  return context.fold_or_node(Op::construct, value.type, value.precision, location, {&operand, 1});
}

ExprId unary(Context& context, Op op, ExprId operand, Location location) {
  const Expr& value = context.module[operand];
  const Type type = value.type;
  bool fits = is_number(type);
  if (op == Op::logical_not) fits = type == bool_type;
  if (op == Op::bit_not) {
    require_version(context, op, "~", location);
    fits = is_integer(type);
  }
  if (!fits) return wrong_operand(context, ir::spelling_of(op), type, location);
  if (!ir::is_increment(op)) {
    return context.fold_or_node(op, type, value.precision, location, {&operand, 1});
  }
  require_assignable(context, operand);
  return context.node(op, type, value.precision, location, {&operand, 1});
}

ExprId binary(Context& context, Op op, ExprId left, ExprId right, Location location) {
  const Expr& a = context.module[left];
  const Expr& b = context.module[right];
  const Type type = result_of(op, a.type, b.type);
  if (type.is_error()) return converting_binary(context, op, left, right, location);
  if (op >= Op::remainder) require_version(context, op, ir::spelling_of(op), location);
  if ((op == Op::equal || op == Op::not_equal) &&
      !require_copyable(context, a.type, ir::spelling_of(op), location)) {
    return context.error(location);
  }

  Precision precision = highest(a.precision, b.precision);
  if (op == Op::shift_left || op == Op::shift_right) precision = a.precision;
  if (op >= Op::less) precision = Precision::none;
  return context.fold_or_node(op, type, precision, location, std::array{left, right});
}

ExprId assignment(Context& context, Op op, ExprId target, ExprId value, Location location) {
  const Expr& a = context.module[target];
  if (context.is_desktop()) {
    value = op == Op::assign ? converted(context, value, a.type)
                             : converted_beside(context, value, a.type);
  }
  const Expr& b = context.module[value];
  require_assignable(context, target);
  if (op == Op::assign) {
    if (a.type != b.type) {
      report_mismatch(context, "the assigned value", a.type, b);
    } else if (!context.module.has_sampler(a.type)) {
      require_copyable(context, a.type, "=", location);
    }
    return context.node(op, a.type, a.precision, location, std::array{target, value});
  }

  if (a.type.is_error() || result_of(op, a.type, b.type) != a.type) {
    return wrong_operands(context, op, ir::spelling_of(Op::compound_assign, op), a, b, location);
  }
  if (op >= Op::remainder) {
    require_version(context, op, ir::spelling_of(Op::compound_assign, op), location);
  }
  return context.node(Op::compound_assign, a.type, a.precision, location, std::array{target, value},
                      index_of(op));
}

ExprId select(Context& context, ExprId condition, ExprId if_true, ExprId if_false,
              Location location) {
  ir::Module& module = context.module;
  if (context.is_desktop()) {
    if_true = converted(context, if_true, module[if_false].type);
    if_false = converted(context, if_false, module[if_true].type);
  }
  const Expr& test = module[condition];
  const Expr& a = module[if_true];
  const Expr& b = module[if_false];
  const Type type = a.type;
  if (test.type != bool_type) report_mismatch(context, "the condition", bool_type, test);
  if (type != b.type) return wrong_operands(context, Op::select, "?:", a, b, location);
  if (!type.is_basic()) {
    context.uses.features.insert(ir::Feature::aggregate_choice);
    if (!type.is_void() && !require_copyable(context, type, "?:", location)) {
      return context.error(location);
    }
    if (type.is_void() ? module.profile == Profile::webgl2 : context.is_webgl()) {
      context.report_webgl(rules::operand_not_in_webgl, location, "?:", context.spell(type));
    }
  }
  if (test.type != bool_type) return context.error(location);

  const Precision precision = highest(a.precision, b.precision);
  if (test.is_constant) {
    const ExprId chosen = test.values[0].as_bool() ? if_true : if_false;
    if (module[chosen].is_constant && is_constant_at_run_time(module, if_true) &&
        is_constant_at_run_time(module, if_false)) {
      return context.part_of_constant(type, precision, location, module[chosen].values);
    }
    if (replaces_whole_expression(module, chosen)) return chosen;
  }
  return context.node(Op::select, type, precision, location,
                      std::array{condition, if_true, if_false});
}

ExprId sequence(Context& context, ExprId first, ExprId second, Location location) {
  const ir::Module& module = context.module;
  const Expr& a = module[first];
  const Expr& b = module[second];
  for (const Type type : {a.type, b.type}) {
    if (module.is_block(type) || (context.is_desktop() && type.length() == unknown_length)) {
      return wrong_operand(context, ",", type, location);
    }
    if (module.profile == Profile::webgl2 && (type.is_void() || module.has_array(type))) {
      context.report_webgl(rules::operand_not_in_webgl, location, ",", context.spell(type));
      break;
    }
  }

  // Only ESSL 1.00 counts a sequence as a constant expression.
  if (context.is_essl100() && a.is_constant && b.is_constant) return second;
  if ((replaces_whole_expression(module, second) || b.type.holds_sampler()) &&
      !browser_sees_side_effects(module, first)) {
    return second;
  }
  return context.node(Op::sequence, b.type, b.precision, location, std::array{first, second});
}

}  // namespace esslc::check
