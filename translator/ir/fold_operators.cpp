#include <algorithm>
#include <cmath>
#include <limits>

#include "translator/ir/fold.h"

namespace esslc::ir {
namespace {

template <class T>
bool compare_as(Op op, T left, T right) {
  switch (op) {
    case Op::less: return left < right;
    case Op::greater: return left > right;
    case Op::less_equal: return left <= right;
    case Op::greater_equal: return left >= right;
    case Op::equal: return left == right;
    default: return left != right;
  }
}

// Steps past the two values if they are equal.
bool are_equal(const Module& module, Type type, const Scalar*& left, const Scalar*& right) {
  for (std::uint32_t element = 0; element < type.element_count(); ++element) {
    if (type.holds_struct()) {
      for (const Field& field : module[type.structure()].fields) {
        if (!are_equal(module, field.type, left, right)) return false;
      }
      continue;
    }
    for (unsigned i = 0; i < type.components(); ++i) {
      if (!compare(Op::equal, type.base(), *left++, *right++)) return false;
    }
  }
  return true;
}

Scalar float_arithmetic(Op op, float left, float right, Folded& folded) {
  switch (op) {
    case Op::add: return Scalar::of(left + right);
    case Op::subtract: return Scalar::of(left - right);
    case Op::multiply: return Scalar::of(left * right);
    default: break;
  }
  if (right == 0) folded = Folded::undefined;
  return Scalar::of(left / right);
}

Scalar integer_division(Op op, Base base, Scalar left, Scalar right, Folded& folded) {
  const bool is_signed = base == Base::integer;
  constexpr std::int32_t largest = std::numeric_limits<std::int32_t>::max();
  if (right.bits == 0) {
    folded = Folded::undefined;
    return is_signed ? Scalar::of(largest) : Scalar::of(~0U);
  }
  if (!is_signed) return {op == Op::divide ? left.bits / right.bits : left.bits % right.bits};
  if (op == Op::divide) {
    const bool overflows = left.as_int() == -largest - 1 && right.as_int() == -1;
    return Scalar::of(overflows ? largest : left.as_int() / right.as_int());
  }
  if (left.as_int() >= 0 && right.as_int() > 0) return {left.bits % right.bits};
  folded = Folded::undefined;
  return {};
}

// Integers wrap around, so most operators work on the bits whatever the sign.
Scalar integer_arithmetic(Op op, Base base, Scalar left, Scalar right, Folded& folded) {
  switch (op) {
    case Op::add: return {left.bits + right.bits};
    case Op::subtract: return {left.bits - right.bits};
    case Op::multiply: return {left.bits * right.bits};
    case Op::bit_and:
    case Op::logical_and: return {left.bits & right.bits};
    case Op::bit_xor:
    case Op::logical_xor: return {left.bits ^ right.bits};
    case Op::bit_or:
    case Op::logical_or: return {left.bits | right.bits};
    case Op::divide:
    case Op::remainder: return integer_division(op, base, left, right, folded);
    default: break;
  }
  if (right.bits > 31) {
    folded = Folded::undefined;
    return {};
  }
  if (op == Op::shift_left) return {left.bits << right.bits};
  return base == Base::integer ? Scalar::of(left.as_int() >> right.bits)
                               : Scalar{left.bits >> right.bits};
}

// A vector is a row on the left and a column on the right.
void multiply_matrices(const Expr& left, const Expr& right, std::span<Scalar> result) {
  const std::size_t rows = left.type.is_matrix() ? left.type.rows() : 1;
  const std::size_t inner = right.type.rows();
  for (std::size_t i = 0; i < result.size(); ++i) {
    float sum = 0;
    for (std::size_t k = 0; k < inner; ++k) {
      sum += left.values[k * rows + i % rows].as_float() *
             right.values[i / rows * inner + k].as_float();
    }
    result[i] = Scalar::of(sum);
  }
}

Scalar unary(Op op, Base base, Scalar value) {
  if (op == Op::logical_not) return Scalar::of(!value.as_bool());
  if (op == Op::bit_not) return {~value.bits};
  return base == Base::floating ? Scalar::of(-value.as_float()) : Scalar{0U - value.bits};
}

// Out of range, it gives the nearest integer that there is; a negative one then wraps for a uint.
Scalar float_to_integer(float value, Base to, Folded& folded) {
  const double lowest = std::numeric_limits<std::int32_t>::min();
  const double highest = to == Base::integer ? std::numeric_limits<std::int32_t>::max() : ~0U;
  if (to == Base::unsigned_integer && value < 0) folded = Folded::undefined;
  const double kept = std::isnan(value) ? 0 : std::clamp<double>(value, lowest, highest);
  return {static_cast<std::uint32_t>(static_cast<std::int64_t>(kept))};
}

Scalar convert(Scalar value, Base from, Base to, Folded& folded) {
  if (from == to) return value;
  if (to == Base::boolean) {
    return Scalar::of(from == Base::floating ? value.as_float() != 0 : value.bits != 0);
  }
  if (to != Base::floating) {
    return from == Base::floating ? float_to_integer(value.as_float(), to, folded) : value;
  }
  return Scalar::of(from == Base::integer ? static_cast<float>(value.as_int())
                                          : static_cast<float>(value.bits));
}

// From a scalar, the diagonal; from a matrix, its top left corner over the identity.
void fill_matrix(Type type, const Expr& from, std::span<Scalar> result, Folded& folded) {
  const Scalar diagonal = from.type.is_matrix()
                              ? Scalar::of(1.0F)
                              : convert(from.values[0], from.type.base(), Base::floating, folded);
  for (unsigned column = 0; column < type.columns(); ++column) {
    for (unsigned row = 0; row < type.rows(); ++row) {
      Scalar& component = result[column * type.rows() + row];
      if (from.type.is_matrix() && column < from.type.columns() && row < from.type.rows()) {
        component = from.values[column * from.type.rows() + row];
      } else {
        component = column == row ? diagonal : Scalar{};
      }
    }
  }
}

}  // namespace

bool compare(Op op, Base base, Scalar left, Scalar right) {
  if (base == Base::floating) return compare_as(op, left.as_float(), right.as_float());
  if (base == Base::integer) return compare_as(op, left.as_int(), right.as_int());
  return compare_as(op, left.bits, right.bits);
}

Folded fold_operator(const Module& module, Op op, Type type, std::span<const ExprId> operands,
                     std::span<Scalar> result) {
  const Expr& left = module[operands.front()];
  const Expr& right = module[operands.back()];
  Folded folded = Folded::defined;
  if (operands.size() == 1) {
    for (std::size_t i = 0; i < result.size(); ++i) {
      result[i] = unary(op, type.base(), left.values[i]);
    }
  } else if (op == Op::equal || op == Op::not_equal) {
    const Scalar* left_values = left.values;
    const Scalar* right_values = right.values;
    result[0] =
        Scalar::of(are_equal(module, left.type, left_values, right_values) == (op == Op::equal));
  } else if (op >= Op::less && op <= Op::greater_equal) {
    result[0] = Scalar::of(compare(op, left.type.base(), left.values[0], right.values[0]));
  } else if (op == Op::multiply && (left.type.is_matrix() || right.type.is_matrix()) &&
             !left.type.is_scalar() && !right.type.is_scalar()) {
    multiply_matrices(left, right, result);
  } else {
    for (std::size_t i = 0; i < result.size(); ++i) {
      const Scalar a = component_of(left, i);
      const Scalar b = component_of(right, i);
      result[i] = type.base() == Base::floating
                      ? float_arithmetic(op, a.as_float(), b.as_float(), folded)
                      : integer_arithmetic(op, type.base(), a, b, folded);
    }
  }
  return folded;
}

Folded fold_constructor(const Module& module, Type type, std::span<const ExprId> operands,
                        std::span<Scalar> result) {
  Folded folded = Folded::defined;
  const Expr& first = module[operands.front()];
  if (!type.is_basic()) {
    auto next = result.begin();
    for (const ExprId id : operands) {
      next = std::ranges::copy(module.values_of(module[id]), next).out;
    }
  } else if (type.is_matrix() && operands.size() == 1 && !first.type.is_vector()) {
    fill_matrix(type, first, result, folded);
  } else if (operands.size() == 1 && first.type.is_scalar()) {
    std::ranges::fill(result, convert(first.values[0], first.type.base(), type.base(), folded));
  } else {
    std::size_t filled = 0;
    for (const ExprId id : operands) {
      const Expr& operand = module[id];
      for (unsigned i = 0; i < operand.type.components() && filled < result.size(); ++i) {
        result[filled++] = convert(operand.values[i], operand.type.base(), type.base(), folded);
      }
    }
  }
  return folded;
}

}  // namespace esslc::ir
