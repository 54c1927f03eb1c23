// Operators. C++ evaluates arguments in any order, so no call here has two that emit code.

#include <algorithm>

#include "translator/emit/spirv/by_base.h"
#include "translator/emit/spirv/writer.h"

namespace esslc::spirv {
namespace {

using ir::Op;

// From Op::add to Op::not_equal.
constexpr ByBase<Opcode> binary_opcodes[] = {
    {Opcode::FAdd, Opcode::IAdd},
    {Opcode::FSub, Opcode::ISub},
    {Opcode::FMul, Opcode::IMul},
    {Opcode::FDiv, Opcode::SDiv, Opcode::UDiv},
    {Opcode::FMod, Opcode::SMod, Opcode::UMod},
    {Opcode::ShiftLeftLogical},
    {Opcode::Nop, Opcode::ShiftRightArithmetic, Opcode::ShiftRightLogical},
    {Opcode::BitwiseAnd},
    {Opcode::BitwiseXor},
    {Opcode::BitwiseOr},
    {Opcode::FOrdLessThan, Opcode::SLessThan, Opcode::ULessThan},
    {Opcode::FOrdGreaterThan, Opcode::SGreaterThan, Opcode::UGreaterThan},
    {Opcode::FOrdLessThanEqual, Opcode::SLessThanEqual, Opcode::ULessThanEqual},
    {Opcode::FOrdGreaterThanEqual, Opcode::SGreaterThanEqual, Opcode::UGreaterThanEqual},
    {Opcode::FOrdEqual, Opcode::IEqual, Opcode::IEqual, Opcode::LogicalEqual},
    {Opcode::FUnordNotEqual, Opcode::INotEqual, Opcode::INotEqual, Opcode::LogicalNotEqual},
};
static_assert(std::size(binary_opcodes) == index_of(Op::not_equal) - index_of(Op::add) + 1);

Opcode opcode_of(Op op, Type operand) {
  return binary_opcodes[index_of(op) - index_of(Op::add)].of(operand);
}

}  // namespace

Id Writer::evaluate(ir::ExprId id) {
  const ir::Expr& expr = (*module_)[id];
  if (expr.is_constant) return types_.constant(expr.type, expr.values);
  switch (expr.op) {
    case Op::variable: return read(expr);
    case Op::field:
    case Op::swizzle:
    case Op::index: return load(walk(id), expr.precision);
    case Op::construct: return construct(expr);
    case Op::call: return call(expr);
    case Op::builtin: return call_builtin(expr);
    case Op::level_count: return count_levels(expr);
    case Op::negate:
      return unary(ByBase{Opcode::FNegate, Opcode::SNegate}.of(expr.type),
                   value_of(expr.operand(0)), expr.precision);
    case Op::logical_not:
      return unary(Opcode::LogicalNot, value_of(expr.operand(0)), expr.precision);
    case Op::bit_not: return unary(Opcode::Not, value_of(expr.operand(0)), expr.precision);
    case Op::pre_increment:
    case Op::pre_decrement:
    case Op::post_increment:
    case Op::post_decrement: return increment(expr);
    case Op::logical_and:
    case Op::logical_or: return short_circuit(expr);
    case Op::assign:
    case Op::compound_assign: return assign(expr);
    case Op::select: return select(expr);
    case Op::sequence: evaluate_for_effect(expr.operand(0)); return evaluate(expr.operand(1));
    default: break;
  }

  const Value left = value_of(expr.operand(0));
  const Value right = value_of(expr.operand(1));
  if (expr.op <= Op::bit_or) return arithmetic(expr.op, left, right, typed(expr));
  return compare_wholes(expr.op == Op::logical_xor ? Op::not_equal : expr.op, left, right);
}

void Writer::evaluate_for_effect(ir::ExprId id) {
  const ir::Expr& expr = (*module_)[id];
  if (!expr.has_side_effects) return;
  if (is_access(expr.op) || expr.op == Op::sequence) {
    for (const ir::ExprId operand : expr.operands()) evaluate_for_effect(operand);
  } else {
    evaluate(id);
  }
}

Id Writer::unary(Opcode opcode, Value operand, Precision precision) {
  if (!operand.type.is_matrix()) return emit(opcode, {operand.type, precision}, operand.id);
  const Typed column{operand.type.indexed(), precision};
  const std::size_t first = operands_.size();
  for (unsigned i = 0; i < operand.type.columns(); ++i) {
    push(emit(opcode, column, extract(operand.id, i, column)));
  }
  return compose({operand.type, precision}, first);
}

Id Writer::arithmetic(Op op, Value left, Value right, Typed result) {
  if (op == Op::multiply && result.type.base() == Base::floating) {
    if (left.type.rows() == 1 && right.type.rows() != 1) std::swap(left, right);
    Opcode product = Opcode::Nop;
    if (right.type.rows() == 1) {
      if (left.type.rows() != 1) {
        product = left.type.is_matrix() ? Opcode::MatrixTimesScalar : Opcode::VectorTimesScalar;
      }
    } else if (left.type.is_matrix()) {
      product = right.type.is_matrix() ? Opcode::MatrixTimesMatrix : Opcode::MatrixTimesVector;
    } else if (right.type.is_matrix()) {
      product = Opcode::VectorTimesMatrix;
    }
    if (product != Opcode::Nop) return emit(product, result, left.id, right.id);
  }
  return componentwise(opcode_of(op, left.type), left, right, result);
}

// Either operand may be a scalar.
Id Writer::componentwise(Opcode opcode, Value left, Value right, Typed result) {
  left.id = widen(left, result.type.rows(), result.precision);
  right.id = widen(right, result.type.rows(), result.precision);
  if (!result.type.is_matrix()) return emit(opcode, result, left.id, right.id);

  const Typed column{result.type.indexed(), result.precision};
  const auto column_of = [&](Value operand, unsigned index) {
    return operand.type.is_matrix() ? extract(operand.id, index, column) : operand.id;
  };
  const std::size_t first = operands_.size();
  for (unsigned i = 0; i < result.type.columns(); ++i) {
    const Id left_column = column_of(left, i);
    push(emit(opcode, column, left_column, column_of(right, i)));
  }
  return compose(result, first);
}

// Gives a bool for each component.
Id Writer::compare(Op op, Value left, Value right) {
  return emit(opcode_of(op, left.type), {left.type.with_base(Base::boolean)}, left.id, right.id);
}

// Gives one bool.
Id Writer::compare_wholes(Op op, Value left, Value right) {
  const Type type = left.type;
  if (type.is_scalar()) return compare(op, left, right);
  const bool wants_equal = op == Op::equal;
  if (type.is_vector()) {
    return emit(wants_equal ? Opcode::All : Opcode::Any, {bool_type}, compare(op, left, right));
  }
  if (type.is_array() && module_->scalar_count(type) > most_unrolled_scalars) {
    const Id are_equal = are_equal_long_arrays(left, right);
    return wants_equal ? are_equal : emit(Opcode::LogicalNot, {bool_type}, are_equal);
  }

  Id so_far = Id::none;
  for (std::uint32_t i = 0; i < part_count(type); ++i) {
    const Type part = part_of(type, i);
    const Value left_part{extract(left.id, i, {part}), part};
    const Id answer = compare_wholes(op, left_part, {extract(right.id, i, {part}), part});
    so_far = i == 0 ? answer
                    : emit(wants_equal ? Opcode::LogicalAnd : Opcode::LogicalOr, {bool_type},
                           so_far, answer);
  }
  return so_far;
}

Id Writer::are_equal_long_arrays(Value left, Value right) {
  const Place lefts = spill(left);
  const Place rights = spill(right);
  const Place so_far = spill({types_.scalar(Base::boolean, ir::Scalar::of(true)), bool_type});
  repeat(left.type.length(), [&](Id index) {
    const auto element_of = [&](Place array) {
      step(array, index, array.type.element());
      return Value{load(array), array.type};
    };
    const Value left_element = element_of(lefts);
    const Id is_equal = compare_wholes(Op::equal, left_element, element_of(rights));
    store(so_far, emit(Opcode::LogicalAnd, {bool_type}, load(so_far), is_equal));
  });
  return load(so_far);
}

Id Writer::assign(const ir::Expr& expr) {
  const Place target = settled_place_of(expr.operand(0));
  Value value = value_of(expr.operand(1));
  if (expr.op == Op::compound_assign) {
    // In `x += f()`, x is read after the call, as on every other target.
    const Precision own = (*module_)[expr.operand(0)].precision;
    const Precision precision = std::max(own, (*module_)[expr.operand(1)].precision);
    const Value old{load(target, own), expr.type};
    value.id = arithmetic(expr.compound_op(), old, value, {expr.type, precision});
  }
  store(target, value.id);
  return value.id;
}

Id Writer::increment(const ir::Expr& expr) {
  const Place target = settled_place_of(expr.operand(0));
  const Value old{load(target, expr.precision), expr.type};
  const Base base = expr.type.base();
  const ir::Scalar one = base == Base::floating ? ir::Scalar::of(1.0F) : ir::Scalar::of(1);
  const bool goes_up = expr.op == Op::pre_increment || expr.op == Op::post_increment;
  const Id changed = arithmetic(goes_up ? Op::add : Op::subtract, old,
                                {types_.scalar(base, one), Type::scalar(base)}, typed(expr));
  store(target, changed);
  return expr.op >= Op::post_increment ? old.id : changed;
}

Id Writer::short_circuit(const ir::Expr& expr) {
  const bool is_and = expr.op == Op::logical_and;
  const Id left = evaluate(expr.operand(0));
  if (is_cheap(expr.operand(1))) {
    return emit(is_and ? Opcode::LogicalAnd : Opcode::LogicalOr, {bool_type}, left,
                evaluate(expr.operand(1)));
  }

  const Id after_left = label_;
  const Id rest = builder_.new_id();
  const Id merge = builder_.new_id();
  body_.add(Opcode::SelectionMerge, merge, no_control);
  body_.add(Opcode::BranchConditional, left, is_and ? rest : merge, is_and ? merge : rest);
  begin_block(rest);
  const Id right = evaluate(expr.operand(1));
  const Id after_right = label_;
  branch(merge);
  begin_block(merge);
  return emit(Opcode::Phi, {bool_type}, left, after_left, right, after_right);
}

Id Writer::select(const ir::Expr& expr) {
  const Value condition = value_of(expr.operand(0));
  if ((expr.type.is_scalar() || expr.type.is_vector()) && is_cheap(expr.operand(1)) &&
      is_cheap(expr.operand(2))) {
    const Id conditions = widen(condition, expr.type.rows());
    const Id if_true = evaluate(expr.operand(1));
    return emit(Opcode::Select, typed(expr), conditions, if_true, evaluate(expr.operand(2)));
  }

  const Id arms[] = {builder_.new_id(), builder_.new_id()};
  const Id merge = builder_.new_id();
  body_.add(Opcode::SelectionMerge, merge, no_control);
  body_.add(Opcode::BranchConditional, condition.id, arms[0], arms[1]);
  Id values[2] = {};
  Id ends[2] = {};
  for (const std::uint32_t i : {0, 1}) {
    begin_block(arms[i]);
    values[i] = evaluate(expr.operand(1 + i));
    ends[i] = label_;
    branch(merge);
  }
  begin_block(merge);
  if (expr.type.is_void()) return Id::none;
  return emit(Opcode::Phi, typed(expr), values[0], ends[0], values[1], ends[1]);
}

// Whether it is harmless, and quicker than a branch, to evaluate this when its value is not needed.
bool Writer::is_cheap(ir::ExprId id) const {
  constexpr std::uint16_t most_depth = 4;
  const ir::Expr& expr = (*module_)[id];
  if (expr.is_constant || expr.op == Op::variable) return true;
  if (expr.has_side_effects || expr.depth > most_depth) return false;
  switch (expr.op) {
    case Op::call:
    case Op::builtin:
    case Op::remainder: return false;
    case Op::divide:
      if (expr.type.holds_integer()) return false;
      break;
    case Op::index:
      if (!(*module_)[expr.operand(1)].is_constant) return false;
      break;
    default: break;
  }
  return std::ranges::all_of(expr.operands(), [this](ir::ExprId inner) { return is_cheap(inner); });
}

}  // namespace esslc::spirv
