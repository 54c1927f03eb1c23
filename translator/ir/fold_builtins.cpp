#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

#include "translator/ir/fold.h"

namespace esslc::ir {
namespace {

// Empty where the result is undefined, which the browser folds to zero.
using Number = std::optional<float>;

Number only_if(bool is_defined, float value) { return is_defined ? Number(value) : std::nullopt; }

// The C libraries' float functions differ in the last bit. Their double results, rounded to float,
// all but never do.
float narrow(double value) { return static_cast<float>(value); }

Number of_one_float(Builtin builtin, float x) {
  constexpr float degree = std::numbers::pi_v<float> / 180;
  const double wide = x;
  switch (builtin) {
    case Builtin::radians: return x * degree;
    case Builtin::degrees: return x / degree;
    case Builtin::sin: return narrow(std::sin(wide));
    case Builtin::cos: return narrow(std::cos(wide));
    case Builtin::tan: return narrow(std::tan(wide));
    case Builtin::asin: return only_if(std::abs(x) <= 1, narrow(std::asin(wide)));
    case Builtin::acos: return only_if(std::abs(x) <= 1, narrow(std::acos(wide)));
    case Builtin::atan: return narrow(std::atan(wide));
    case Builtin::sinh: return narrow(std::sinh(wide));
    case Builtin::cosh: return narrow(std::cosh(wide));
    case Builtin::tanh: return narrow(std::tanh(wide));
    case Builtin::asinh: return narrow(std::asinh(wide));
    case Builtin::acosh: return only_if(x >= 1, narrow(std::acosh(wide)));
    case Builtin::atanh: return only_if(std::abs(x) < 1, narrow(std::atanh(wide)));
    case Builtin::exp: return narrow(std::exp(wide));
    case Builtin::log: return only_if(x > 0, narrow(std::log(wide)));
    case Builtin::exp2: return narrow(std::exp2(wide));
    case Builtin::log2: return only_if(x > 0, narrow(std::log2(wide)));
    case Builtin::sqrt: return only_if(x >= 0, std::sqrt(x));
    case Builtin::inversesqrt: return only_if(x > 0, 1 / std::sqrt(x));
    case Builtin::abs: return std::abs(x);
    case Builtin::sign: return x == 0 ? 0.0F : std::copysign(1.0F, x);
    case Builtin::floor: return std::floor(x);
    case Builtin::trunc: return std::trunc(x);
    case Builtin::round: return std::round(x);
    case Builtin::round_even: return std::isinf(x) ? x : x - std::remainder(x, 1.0F);
    case Builtin::ceil: return std::ceil(x);
    default: return x - std::floor(x);  // fract
  }
}

Number of_floats(Builtin builtin, float x, float y, float z) {
  switch (builtin) {
    case Builtin::atan: return only_if(x != 0 || y != 0, narrow(std::atan2(double{x}, double{y})));
    case Builtin::pow:
      return only_if(x > 0 || (x == 0 && y > 0), narrow(std::pow(double{x}, double{y})));
    case Builtin::mod: return x - y * std::floor(x / y);
    case Builtin::mix: return x * (1 - z) + y * z;
    case Builtin::step: return y < x ? 0.0F : 1.0F;
    case Builtin::matrix_comp_mult: return x * y;
    default: break;  // smoothstep
  }
  const float t = std::clamp((z - x) / (y - x), 0.0F, 1.0F);
  return only_if(x < y, t * t * (3 - 2 * t));
}

std::uint32_t to_half(float value) {
  const std::uint32_t sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isnan(value)) return sign | 0x7FFF;
  const float magnitude = std::abs(value);
  if (magnitude >= 65520) return sign | 0x7C00;
  // Counted in units of the last place, a carry out of the mantissa raises the exponent by itself.
  const int exponent = std::max(std::ilogb(magnitude), -14);
  const auto units = std::lrint(std::ldexp(magnitude, 10 - exponent));
  return sign | static_cast<std::uint32_t>((exponent + 14) * 1024L + units);
}

float from_half(std::uint32_t half) {
  const int exponent = static_cast<int>(half >> 10 & 31);
  const auto mantissa = static_cast<float>(half & 1023);
  float magnitude = std::ldexp(exponent == 0 ? mantissa * 2 : mantissa + 1024, exponent - 25);
  using Float = std::numeric_limits<float>;
  if (exponent == 31) magnitude = mantissa == 0 ? Float::infinity() : Float::quiet_NaN();
  return (half & 0x8000) != 0 ? -magnitude : magnitude;
}

std::uint32_t pack(Builtin builtin, float value) {
  if (builtin == Builtin::pack_half_2x16) return to_half(value);
  const float scaled = builtin == Builtin::pack_snorm_2x16 ? std::clamp(value, -1.0F, 1.0F) * 32767
                                                           : std::clamp(value, 0.0F, 1.0F) * 65535;
  return static_cast<std::uint16_t>(std::lround(scaled));
}

float unpack(Builtin builtin, std::uint16_t bits) {
  if (builtin == Builtin::unpack_half_2x16) return from_half(bits);
  if (builtin == Builtin::unpack_unorm_2x16) return static_cast<float>(bits) / 65535;
  return std::max(static_cast<float>(static_cast<std::int16_t>(bits)) / 32767, -1.0F);
}

// The determinant of the square matrix without the columns and rows that the two masks name.
float minor_of(const Expr& matrix, unsigned taken_columns, unsigned taken_rows) {
  const unsigned size = matrix.type.rows();
  const auto column = static_cast<unsigned>(std::countr_one(taken_columns));
  if (column == size) return 1;
  float sum = 0;
  float sign = 1;
  for (unsigned row = 0; row < size; ++row) {
    if ((taken_rows >> row & 1) != 0) continue;
    sum += sign * matrix.values[column * size + row].as_float() *
           minor_of(matrix, taken_columns | 1U << column, taken_rows | 1U << row);
    sign = -sign;
  }
  return sum;
}

// One call with constant arguments, a component of its result at a time.
class Call {
 public:
  Call(const Module& module, Builtin builtin, std::span<const ExprId> operands)
      : builtin_(builtin),
        count_(operands.size()),
        x_(module[operands[0]]),
        y_(module[operands[std::min<std::size_t>(1, count_ - 1)]]),
        z_(module[operands.back()]) {}

  std::optional<Scalar> component(unsigned i) const {
    if (builtin_ >= Builtin::less_than) return Scalar::of(relation(i));
    if (builtin_ >= Builtin::length && builtin_ != Builtin::matrix_comp_mult) {
      return as_scalar(builtin_ < Builtin::matrix_comp_mult ? geometry(i) : matrix(i));
    }
    switch (builtin_) {
      case Builtin::pack_snorm_2x16:
      case Builtin::pack_unorm_2x16:
      case Builtin::pack_half_2x16:
        return Scalar{pack(builtin_, at(x_, 0)) | pack(builtin_, at(x_, 1)) << 16};
      case Builtin::unpack_snorm_2x16:
      case Builtin::unpack_unorm_2x16:
      case Builtin::unpack_half_2x16:
        return Scalar::of(
            unpack(builtin_, static_cast<std::uint16_t>(x_.values[0].bits >> 16 * i)));
      default: return componentwise(component_of(x_, i), component_of(y_, i), component_of(z_, i));
    }
  }

 private:
  static float at(const Expr& constant, unsigned i) { return constant.values[i].as_float(); }

  static std::optional<Scalar> as_scalar(Number number) {
    return number ? std::optional(Scalar::of(*number)) : std::nullopt;
  }

  static float dot(const Expr& left, const Expr& right) {
    float sum = 0;
    for (unsigned i = 0; i < left.type.rows(); ++i) sum += at(left, i) * at(right, i);
    return sum;
  }

  std::optional<Scalar> componentwise(Scalar x, Scalar y, Scalar z) const {
    const auto less = [this](Scalar a, Scalar b) {
      return compare(Op::less, x_.type.base(), a, b);
    };
    switch (builtin_) {
      case Builtin::min: return less(y, x) ? y : x;
      case Builtin::max: return less(x, y) ? y : x;
      case Builtin::clamp:
        if (less(z, y)) return std::nullopt;
        return std::clamp(x, y, z, less);
      case Builtin::isnan: return Scalar::of(std::isnan(x.as_float()));
      case Builtin::isinf: return Scalar::of(std::isinf(x.as_float()));
      case Builtin::float_bits_to_int:
      case Builtin::float_bits_to_uint:
      case Builtin::int_bits_to_float:
      case Builtin::uint_bits_to_float: return x;
      default: break;
    }
    if (z_.type.base() == Base::boolean) return z.as_bool() ? y : x;  // mix
    if (x_.type.base() == Base::integer) {
      if (builtin_ == Builtin::sign) return Scalar::of(std::clamp(x.as_int(), -1, 1));
      return x.as_int() < 0 ? Scalar{0U - x.bits} : x;  // abs
    }
    return as_scalar(count_ == 1 ? of_one_float(builtin_, x.as_float())
                                 : of_floats(builtin_, x.as_float(), y.as_float(), z.as_float()));
  }

  Number geometry(unsigned i) const {
    switch (builtin_) {
      case Builtin::length: return std::sqrt(dot(x_, x_));
      case Builtin::distance: {
        float sum = 0;
        for (unsigned k = 0; k < x_.type.rows(); ++k) {
          sum += (at(x_, k) - at(y_, k)) * (at(x_, k) - at(y_, k));
        }
        return std::sqrt(sum);
      }
      case Builtin::dot: return dot(x_, y_);
      case Builtin::cross:
        return at(x_, (i + 1) % 3) * at(y_, (i + 2) % 3) -
               at(y_, (i + 1) % 3) * at(x_, (i + 2) % 3);
      case Builtin::normalize: return only_if(dot(x_, x_) != 0, at(x_, i) / std::sqrt(dot(x_, x_)));
      case Builtin::faceforward: return dot(z_, y_) < 0 ? at(x_, i) : -at(x_, i);
      case Builtin::reflect: return at(x_, i) - 2 * dot(y_, x_) * at(y_, i);
      default: break;  // refract
    }
    const float eta = at(z_, 0);
    const float cosine = dot(y_, x_);
    const float k = 1 - eta * eta * (1 - cosine * cosine);
    return k < 0 ? 0 : eta * at(x_, i) - (eta * cosine + std::sqrt(k)) * at(y_, i);
  }

  Number matrix(unsigned i) const {
    const unsigned rows = x_.type.rows();
    const unsigned columns = x_.type.columns();
    if (builtin_ == Builtin::outer_product) return at(x_, i % rows) * at(y_, i / rows);
    if (builtin_ == Builtin::transpose) return at(x_, i % columns * rows + i / columns);
    const float determinant = minor_of(x_, 0, 0);
    if (builtin_ == Builtin::determinant) return determinant;
    // The inverse, by cofactors.
    const float sign = (i / rows + i % rows) % 2 == 0 ? 1.0F : -1.0F;
    return only_if(determinant != 0,
                   sign * minor_of(x_, 1U << i % rows, 1U << i / rows) / determinant);
  }

  bool relation(unsigned i) const {
    const std::span<const Scalar> values(x_.values, x_.type.rows());
    if (builtin_ == Builtin::any) return std::ranges::any_of(values, &Scalar::as_bool);
    if (builtin_ == Builtin::all) return std::ranges::all_of(values, &Scalar::as_bool);
    if (builtin_ == Builtin::logical_not) return !values[i].as_bool();
    constexpr std::array ops = {Op::less,          Op::less_equal, Op::greater,
                                Op::greater_equal, Op::equal,      Op::not_equal};
    return compare(ops[index_of(builtin_) - index_of(Builtin::less_than)], x_.type.base(),
                   values[i], y_.values[i]);
  }

  Builtin builtin_;
  std::size_t count_;
  // The last argument stands in for those that the call lacks.
  const Expr& x_;
  const Expr& y_;
  const Expr& z_;
};

}  // namespace

Folded fold_builtin(const Module& module, Builtin builtin, std::span<const ExprId> operands,
                    std::span<Scalar> result) {
  const Call call(module, builtin, operands);
  Folded folded = Folded::defined;
  for (unsigned i = 0; i < result.size(); ++i) {
    const std::optional<Scalar> value = call.component(i);
    if (!value) folded = Folded::undefined;
    result[i] = value.value_or(Scalar{});
  }
  return folded;
}

}  // namespace esslc::ir
