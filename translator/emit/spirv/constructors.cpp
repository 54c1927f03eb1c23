// Constructors, conversions, and other ways to take values apart and put them together.

#include <algorithm>

#include "translator/emit/spirv/writer.h"

namespace esslc::spirv {

Id Writer::construct(const ir::Expr& expr) {
  const Type type = expr.type;
  const std::size_t first = operands_.size();
  if (!type.is_basic()) {
    for (const ir::ExprId operand : expr.operands()) push(evaluate(operand));
    return compose(typed(expr), first);
  }

  if (expr.operand_count == 1) {
    const Type source = (*module_)[expr.operand(0)].type;
    if (source.is_matrix() && type.is_matrix()) {
      return matrix_from_matrix(value_of(expr.operand(0)), typed(expr));
    }
    if (source.is_scalar()) {
      const Id scalar = convert(value_of(expr.operand(0)), type.base(), expr.precision);
      if (type.is_matrix()) return matrix_from_scalar(scalar, typed(expr));
      return widen({scalar, Type::scalar(type.base())}, type.rows(), expr.precision);
    }
  }

  const auto is_column = [&](ir::ExprId operand) {
    const Type source = (*module_)[operand].type;
    return source.is_vector() && source.rows() == type.rows();
  };
  if (!type.is_matrix() || std::ranges::all_of(expr.operands(), is_column)) {
    push_components(expr, Pieces::vectors);
  } else {
    push_components(expr, Pieces::scalars);
    for (unsigned column = 0; column < type.columns(); ++column) {
      const std::size_t first_of_column = operands_.size();
      for (unsigned row = 0; row < type.rows(); ++row) {
        push(operands_[first + column * type.rows() + row]);
      }
      operands_[first + column] = compose({type.indexed(), expr.precision}, first_of_column);
    }
    operands_.resize(first + type.columns());
  }
  if (operands_.size() - first > 1) return compose(typed(expr), first);
  const Id only = operands_.back();
  operands_.pop_back();
  return only;
}

// Pushes as many of the arguments' components as the result takes, converted.
void Writer::push_components(const ir::Expr& expr, Pieces pieces) {
  const Base base = expr.type.base();
  unsigned wanted = expr.type.components();
  const auto push_vector = [&](Value vector) {
    const unsigned rows = std::min(wanted, vector.type.rows());
    const Value kept{truncate(vector, rows, expr.precision),
                     Type::vector(vector.type.base(), rows)};
    const Id converted = convert(kept, base, expr.precision);
    wanted -= rows;
    if (pieces == Pieces::vectors || rows == 1) return push(converted);
    for (unsigned i = 0; i < rows; ++i) {
      push(extract(converted, i, {Type::scalar(base), expr.precision}));
    }
  };

  for (const ir::ExprId operand : expr.operands()) {
    const Value value = value_of(operand);
    if (!value.type.is_matrix()) {
      push_vector(value);
      continue;
    }
    const Type column = value.type.indexed();
    for (unsigned i = 0; i < value.type.columns() && wanted != 0; ++i) {
      push_vector({extract(value.id, i, {column, expr.precision}), column});
    }
  }
}

Id Writer::matrix_from_scalar(Id scalar, Typed result) {
  const Id zero = types_.floating(0);
  const std::size_t first = operands_.size();
  for (unsigned column = 0; column < result.type.columns(); ++column) {
    const std::size_t first_of_column = operands_.size();
    for (unsigned row = 0; row < result.type.rows(); ++row) push(row == column ? scalar : zero);
    push(compose({result.type.indexed(), result.precision}, first_of_column));
  }
  return compose(result, first);
}

// What the source lacks comes from the identity matrix.
Id Writer::matrix_from_matrix(Value source, Typed result) {
  if (source.type == result.type) return source.id;
  const Type source_column = source.type.indexed();
  const unsigned rows = result.type.rows();
  const std::size_t first = operands_.size();
  for (unsigned column = 0; column < result.type.columns(); ++column) {
    const std::size_t first_of_column = operands_.size();
    unsigned row = 0;
    if (column < source.type.columns()) {
      const Id whole = extract(source.id, column, {source_column, result.precision});
      row = std::min(rows, source_column.rows());
      push(truncate({whole, source_column}, row, result.precision));
      if (row == rows) continue;
    }
    for (; row < rows; ++row) push(types_.floating(row == column ? 1 : 0));
    push(compose({result.type.indexed(), result.precision}, first_of_column));
  }
  return compose(result, first);
}

// Converts a scalar or a vector to another base type.
Id Writer::convert(Value value, Base base, Precision precision) {
  const Base from = value.type.base();
  if (from == base) return value.id;
  const Typed result{value.type.with_base(base), precision};
  if (base == Base::boolean) {
    return compare(ir::Op::not_equal, value, {types_.zero(value.type), value.type});
  }
  if (from == Base::boolean) {
    const Id one = types_.splat(result.type,
                                base == Base::floating ? ir::Scalar::of(1.0F) : ir::Scalar::of(1));
    return emit(Opcode::Select, result, value.id, one, types_.zero(result.type));
  }

  Opcode opcode = Opcode::Bitcast;
  if (base == Base::floating) {
    opcode = from == Base::integer ? Opcode::ConvertSToF : Opcode::ConvertUToF;
  }
  if (from == Base::floating) {
    opcode = base == Base::integer ? Opcode::ConvertFToS : Opcode::ConvertFToU;
  }
  return emit(opcode, result, value.id);
}

// A scalar becomes a vector. Anything else stays as it is.
Id Writer::widen(Value value, unsigned rows, Precision precision) {
  if (rows == 1 || value.type.rows() != 1) return value.id;
  const std::size_t first = operands_.size();
  for (unsigned i = 0; i < rows; ++i) push(value.id);
  return compose({Type::vector(value.type.base(), rows), precision}, first);
}

Id Writer::truncate(Value vector, unsigned rows, Precision precision) {
  if (rows == vector.type.rows()) return vector.id;
  if (rows == 1) return extract(vector.id, 0, {vector.type.indexed(), precision});
  const Place start{.type = vector.type,
                    .swizzle_size = static_cast<std::uint8_t>(rows),
                    .swizzle = {0, 1, 2, 3}};
  return swizzled(vector.id, start, precision);
}

Id Writer::extract(Id whole, Word index, Typed part) {
  return emit(Opcode::CompositeExtract, part, whole, index);
}

// Takes its parts off `operands_`.
Id Writer::compose(Typed result, std::size_t first_operand) {
  return emit_list(Opcode::CompositeConstruct, result, first_operand);
}

}  // namespace esslc::spirv
