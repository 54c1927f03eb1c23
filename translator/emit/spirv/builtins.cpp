// The built-in functions, but for those of textures.

#include "translator/emit/spirv/by_base.h"
#include "translator/emit/spirv/writer.h"

namespace esslc::spirv {
namespace {

using ir::Op;

// The function of GLSL.std.450 that does the same, or one that is 0.
constexpr ByBase<GlslFunction> extended_form(Builtin builtin) {
  using enum GlslFunction;
  switch (builtin) {
    case Builtin::radians: return {Radians};
    case Builtin::degrees: return {Degrees};
    case Builtin::sin: return {Sin};
    case Builtin::cos: return {Cos};
    case Builtin::tan: return {Tan};
    case Builtin::asin: return {Asin};
    case Builtin::acos: return {Acos};
    case Builtin::atan: return {Atan};
    case Builtin::sinh: return {Sinh};
    case Builtin::cosh: return {Cosh};
    case Builtin::tanh: return {Tanh};
    case Builtin::asinh: return {Asinh};
    case Builtin::acosh: return {Acosh};
    case Builtin::atanh: return {Atanh};
    case Builtin::pow: return {Pow};
    case Builtin::exp: return {Exp};
    case Builtin::log: return {Log};
    case Builtin::exp2: return {Exp2};
    case Builtin::log2: return {Log2};
    case Builtin::sqrt: return {Sqrt};
    case Builtin::inversesqrt: return {InverseSqrt};
    case Builtin::abs: return {FAbs, SAbs};
    case Builtin::sign: return {FSign, SSign};
    case Builtin::floor: return {Floor};
    case Builtin::trunc: return {Trunc};
    case Builtin::round: return {Round};
    case Builtin::round_even: return {RoundEven};
    case Builtin::ceil: return {Ceil};
    case Builtin::fract: return {Fract};
    case Builtin::min: return {FMin, SMin, UMin};
    case Builtin::max: return {FMax, SMax, UMax};
    case Builtin::clamp: return {FClamp, SClamp, UClamp};
    case Builtin::mix: return {FMix};
    case Builtin::step: return {Step};
    case Builtin::smoothstep: return {SmoothStep};
    case Builtin::pack_snorm_2x16: return {PackSnorm2x16};
    case Builtin::unpack_snorm_2x16: return {UnpackSnorm2x16};
    case Builtin::pack_unorm_2x16: return {PackUnorm2x16};
    case Builtin::unpack_unorm_2x16: return {UnpackUnorm2x16};
    case Builtin::pack_half_2x16: return {PackHalf2x16};
    case Builtin::unpack_half_2x16: return {UnpackHalf2x16};
    case Builtin::length: return {Length};
    case Builtin::distance: return {Distance};
    case Builtin::cross: return {Cross};
    case Builtin::normalize: return {Normalize};
    case Builtin::faceforward: return {FaceForward};
    case Builtin::reflect: return {Reflect};
    case Builtin::refract: return {Refract};
    case Builtin::determinant: return {Determinant};
    case Builtin::inverse: return {MatrixInverse};
    default: return {};
  }
}

// The instruction that does the same with the same operands, or Nop.
constexpr Opcode core_form(Builtin builtin) {
  using enum Opcode;
  switch (builtin) {
    case Builtin::isnan: return IsNan;
    case Builtin::isinf: return IsInf;
    case Builtin::float_bits_to_int:
    case Builtin::float_bits_to_uint:
    case Builtin::int_bits_to_float:
    case Builtin::uint_bits_to_float: return Bitcast;
    case Builtin::dot: return Dot;
    case Builtin::outer_product: return OuterProduct;
    case Builtin::transpose: return Transpose;
    case Builtin::any: return Any;
    case Builtin::all: return All;
    case Builtin::logical_not: return LogicalNot;
    case Builtin::dfdx: return DPdx;
    case Builtin::dfdy: return DPdy;
    case Builtin::fwidth: return Fwidth;
    default: return Nop;
  }
}

// The operators for the built-in functions from `less_than` on.
constexpr Op comparisons[] = {Op::less,          Op::less_equal, Op::greater,
                              Op::greater_equal, Op::equal,      Op::not_equal};

}  // namespace

Id Writer::call_builtin(const ir::Expr& expr) {
  const Builtin builtin = expr.builtin();
  if (is_texture_function(builtin)) return call_texture(expr);
  const Type first_type = (*module_)[expr.operand(0)].type;
  switch (builtin) {
    case Builtin::atan:
      if (expr.operand_count == 2) return call_extended(GlslFunction::Atan2, expr);
      break;
    case Builtin::mix:
      if ((*module_)[expr.operand(2)].type.base() == Base::boolean) {
        const Id if_false = evaluate(expr.operand(0));
        const Id if_true = evaluate(expr.operand(1));
        return emit(Opcode::Select, typed(expr), evaluate(expr.operand(2)), if_true, if_false);
      }
      break;
    case Builtin::modf: return call_modf(expr);
    case Builtin::interpolate_at_centroid:
      return call_interpolation(GlslFunction::InterpolateAtCentroid, expr);
    case Builtin::interpolate_at_sample:
      return call_interpolation(GlslFunction::InterpolateAtSample, expr);
    case Builtin::interpolate_at_offset:
      return call_interpolation(GlslFunction::InterpolateAtOffset, expr);
    default: break;
  }
  if (const GlslFunction function = extended_form(builtin).of(first_type);
      function != GlslFunction{}) {
    return call_extended(function, expr);
  }

  const Value first = value_of(expr.operand(0));
  const Opcode opcode = core_form(builtin);
  if (expr.operand_count == 1) return emit(opcode, typed(expr), first.id);

  const Value second = value_of(expr.operand(1));
  if (builtin == Builtin::mod) return componentwise(Opcode::FMod, first, second, typed(expr));
  if (builtin == Builtin::matrix_comp_mult || (builtin == Builtin::dot && first_type.is_scalar())) {
    return componentwise(Opcode::FMul, first, second, typed(expr));
  }
  if (opcode != Opcode::Nop) return emit(opcode, typed(expr), first.id, second.id);
  return compare(comparisons[index_of(builtin) - index_of(Builtin::less_than)], first, second);
}

Id Writer::call_extended(GlslFunction function, const ir::Expr& expr) {
  // Only these take a scalar in place of a vector.
  const bool widens = expr.builtin() >= Builtin::min && expr.builtin() <= Builtin::smoothstep;
  const std::size_t first = operands_.size();
  for (const ir::ExprId operand : expr.operands()) {
    const Value value = value_of(operand);
    push(widens ? widen(value, expr.type.rows(), expr.precision) : value.id);
  }
  return emit_list(Opcode::ExtInst, typed(expr), first, glsl_import_, function);
}

Id Writer::call_modf(const ir::Expr& expr) {
  const Id number = evaluate(expr.operand(0));
  const Place target = settled_place_of(expr.operand(1));
  const Id whole = declare_local(typed(expr));
  const Id fraction = extended(GlslFunction::Modf, typed(expr), number, whole);
  store(target, emit(Opcode::Load, typed(expr), whole));
  return fraction;
}

Id Writer::call_interpolation(GlslFunction function, const ir::Expr& expr) {
  const Place input = settled_place_of(expr.operand(0));
  builder_.require(Capability::InterpolationFunction);
  const std::size_t first = operands_.size();
  push(input.base);
  if (expr.operand_count == 2) push(evaluate(expr.operand(1)));
  const Id whole =
      emit_list(Opcode::ExtInst, {input.type, expr.precision}, first, glsl_import_, function);
  return input.swizzle_size == 0 ? whole : swizzled(whole, input, expr.precision);
}

}  // namespace esslc::spirv
