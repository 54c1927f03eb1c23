#include <algorithm>
#include <cmath>
#include <limits>

#include "translator/emit/glsl/printer.h"

namespace esslc::glsl {

using namespace ir;

namespace {

// A constant of more scalars is written out twice at most, so that the output stays in proportion
// to the source.
constexpr std::uint32_t max_repeated_scalars = 64;

// Whether the constant can be written with its first component alone: a vector of equals, or a
// scaled identity.
bool follows_from_first(Type type, const Scalar* values) {
  // Mesa folds mat4x2(1.0) with a 1 in the last column, where the diagonal runs past the rows.
  if (type.is_matrix() && type.columns() > type.rows() && values[0].bits != 0) return false;
  for (unsigned i = 1; i < type.components(); ++i) {
    const bool repeats_first = type.is_vector() || i / type.rows() == i % type.rows();
    if (values[i].bits != (repeats_first ? values[0].bits : 0)) return false;
  }
  return true;
}

// Whether all the node's operands are brought to the highest of their precisions.
bool shares_precision(const Expr& expr) {
  switch (expr.op) {
    case Op::call:
    case Op::assign:
    case Op::shift_left:
    case Op::shift_right: return false;
    case Op::construct: return expr.type.is_basic();
    case Op::builtin: return !is_texture_function(expr.builtin());
    default: return true;
  }
}

}  // namespace

void Printer::constant(Type type, const Scalar* values) {
  if (type.is_basic() || module_.scalar_count(type) <= max_repeated_scalars) {
    return literal(type, values);
  }
  const auto [entry, is_first_use] = large_constants_.try_emplace({values, type.bits()});
  if (is_first_use) return literal(type, values);
  std::uint32_t& number = entry->second;
  if (number == 0) {
    const bool has_precision = dialect_.is_es && type.takes_precision();
    number = add_named_constant({type, has_precision ? Precision::high : Precision::none, values});
  }
  constant_name(number);
}

void Printer::literal(Type type, const Scalar* values) {
  if (type.is_scalar()) return scalar(type.base(), *values);
  aggregate(type, values);
}

void Printer::aggregate(Type type, const Scalar* values) {
  const Scalar* const start = values;
  const auto next = [&](Type part) {
    if (values != start) text_.comma();
    if (type.is_basic()) {
      component(type.base(), *values);
    } else {
      literal(part, values);
    }
    values += module_.scalar_count(part);
  };
  constructor_name(type);
  text_.put('(');
  if (type.is_array()) {
    for (std::uint32_t i = 0; i < type.length(); ++i) next(type.element());
  } else if (type.is_struct()) {
    for (const Field& member : module_[type.structure()].fields) next(member.type);
  } else {
    const unsigned count = follows_from_first(type, values) ? 1 : type.components();
    for (unsigned i = 0; i < count; ++i) next(Type::scalar(type.base()));
  }
  text_.put(')');
}

void Printer::scalar(Base base, Scalar value) {
  if (base == Base::floating) {
    return std::isfinite(value.as_float()) ? text_.number(value.as_float()) : non_finite(value);
  }
  if (base == Base::boolean) return text_.put(value.as_bool() ? "true" : "false");
  if (base == Base::unsigned_integer) {
    text_.number(value.as_uint());
    return text_.put('u');
  }
  // A literal has no sign, and 2147483648 is no int.
  if (value.as_int() == std::numeric_limits<std::int32_t>::min()) {
    return text_.lines("(-2147483647 - 1)");
  }
  if (value.as_int() < 0) text_.prefix("-");
  text_.number(static_cast<std::uint32_t>(std::abs(value.as_int())));
}

// An argument of a constructor of the same base type, which converts an int.
void Printer::component(Base base, Scalar value) {
  if (!text_.is_minified()) return scalar(base, value);
  // Any mediump int holds these. -0.0 has no int.
  constexpr float limit = 1000;
  const float number =
      base == Base::floating ? value.as_float() : static_cast<float>(value.as_uint());
  const bool is_int = base != Base::integer && std::fabs(number) < limit &&
                      number == std::trunc(number) && (number != 0 || value.bits == 0);
  if (!is_int) return scalar(base, value);
  scalar(Base::integer, Scalar::of(static_cast<std::int32_t>(number)));
}

// uintBitsToFloat is exact, but not every compiler accepts it in a constant expression.
void Printer::non_finite(Scalar value) {
  if (!is_in_constant_expression_ && support_of(Capability::bit_casts, dialect_).is_core) {
    return text_.put(fmt::format("uintBitsToFloat({:#x}u)", value.bits));
  }
  if (std::isnan(value.as_float())) return text_.lines("(0.0 / 0.0)");
  text_.lines(value.as_float() > 0 ? "(1.0 / 0.0)" : "(-1.0 / 0.0)");
}

// A value that was folded from highp constants lifts the precision of the operation that uses it.
// A literal would not, so such a value needs a name.
bool Printer::raises_precision(const Expr& parent, const Expr& folded) const {
  if (!folded.type.is_basic() || !shares_precision(parent)) return false;
  Precision of_others = Precision::none;
  for (const ExprId id : parent.operands()) {
    if (module_[id].op != Op::constant) of_others = std::max(of_others, module_[id].precision);
  }
  if (of_others == Precision::none) {
    of_others = folded.type.holds_integer() ? int_precision_ : float_precision_;
  }
  return folded.precision > of_others;
}

std::uint32_t Printer::add_named_constant(const NamedConstant& named) {
  named_constants_.push_back(named);
  return static_cast<std::uint32_t>(named_constants_.size());
}

void Printer::constant_name(std::uint32_t number) {
  text_.put("esslc_k");
  text_.number(number);
}

void Printer::named_constant_definitions() {
  if (!named_constants_.empty()) text_.paragraph();
  is_in_constant_expression_ = true;
  std::uint32_t number = 0;
  for (const NamedConstant& named : named_constants_) {
    text_.word("const");
    if (named.precision != Precision::none) text_.word(keyword_of(named.precision));
    type_name(named.type);
    text_.put(' ');
    constant_name(++number);
    array_size(named.type);
    text_.infix("=");
    literal(named.type, named.values);
    text_.lines(";\n");
  }
}

}  // namespace esslc::glsl
