#include "translator/passes/glsl_functions.h"

#include <array>

#include "translator/ir/uses.h"
#include "translator/passes/build.h"
#include "translator/passes/formulas.h"

namespace esslc::passes {

using namespace ir;

Term mod_formula(const Formulas::Given& given) {
  const Term& x = given.operands[0];
  const Term& y = given.operands[1];
  return x - y * (x / y).call(Builtin::floor);
}

Term non_finite_formula(const Formulas::Given& given) {
  const Term& x = given.operands[0];
  const Type type = given.node.type;
  const Term bits = x.call(type.with_base(Base::integer), Builtin::float_bits_to_int);
  const Term size = bits.apply(Op::bit_and, bits.type(), {x.filled_with(0x7fff'ffff)});
  const Term infinity = x.filled_with(0x7f80'0000);
  const bool is_nan = given.node.builtin() == Builtin::isnan;
  if (type.is_scalar()) return size.apply(is_nan ? Op::greater : Op::equal, type, {infinity});
  return size.call(type, is_nan ? Builtin::greater_than : Builtin::equal, infinity);
}

namespace {

Term modf_formula(const Formulas::Given& given) {
  const Term& x = given.operands[0];
  const Term& whole = given.operands[1];
  given.function->add(whole.assign(x.call(Builtin::trunc)));
  return x - whole;
}

Term outer_product_formula(const Formulas::Given& given) {
  return matrix_of(given.node.type,
                   [&](unsigned i) { return given.operands[0] * given.operands[1].component(i); });
}

Term component_product_formula(const Formulas::Given& given) {
  return matrix_of(given.node.type,
                   [&](unsigned i) { return given.operands[0][i] * given.operands[1][i]; });
}

Term cross_of(const Term& a, const Term& b) { return a.call(Builtin::cross, b); }

// The rows come from cross products of the columns' upper three components.
Term adjugate_rows_4(HelperFunction& function, const Term& m) {
  const auto upper = [&](unsigned column) { return m[column].first(3); };
  const auto lower = [&](unsigned column) { return m[column].component(3); };
  const Term s = function.let("s", cross_of(upper(0), upper(1)));
  const Term t = function.let("t", cross_of(upper(2), upper(3)));
  const Term u = function.let("u", upper(0) * lower(1) - upper(1) * lower(0));
  const Term v = function.let("v", upper(2) * lower(3) - upper(3) * lower(2));
  return matrix_of(m.type(), [&](unsigned row) {
    const unsigned other = row ^ 1U;
    const Term& crossed = row < 2 ? t : s;
    const Term start = cross_of(upper(other), row < 2 ? v : u) + crossed * lower(other);
    const Term end = -upper(other).call(float_type, Builtin::dot, crossed);
    const Term whole = Term::construct(m.type().indexed(), std::array{start, end});
    return row % 2 == 0 ? whole : -whole;
  });
}

Term adjugate_of(HelperFunction& function, const Term& m) {
  const Type type = m.type();
  if (type.rows() == 2) {
    const auto at = [&](unsigned column, unsigned row) { return m[column].component(row); };
    return Term::construct(type, std::array{at(1, 1), -at(0, 1), -at(1, 0), at(0, 0)});
  }
  const auto row_of_3 = [&](unsigned i) { return cross_of(m[(i + 1) % 3], m[(i + 2) % 3]); };
  const Term rows = type.rows() == 3 ? matrix_of(type, row_of_3) : adjugate_rows_4(function, m);
  return rows.call(Builtin::transpose);
}

Term inverse_formula(const Formulas::Given& given) {
  const Term& m = given.operands[0];
  const Term adjugate = given.function->let("adjugate", adjugate_of(*given.function, m));
  return adjugate * (m.term_of(1.0F) / m.call(float_type, Builtin::determinant));
}

// A scalar is a vector that lies along x.
void widen_geometry(Module& module, Expr& call) {
  constexpr Type vec2 = Type::vector(Base::floating, 2);
  const std::size_t vectors = call.builtin() == Builtin::refract ? 2 : call.operand_count;
  for (ExprId& operand : call.operands().first(vectors)) {
    const Term x(module, operand);
    operand = x.apply(Op::construct, vec2, {x.term_of(0.0F)}).take();
  }
  call.type = vec2;
  call = module[make_slice(module, module.exprs.add(call), 0, 1)];
}

}  // namespace

void emulate_glsl_function(Module& module, Formulas& formulas, Expr& call) {
  const auto splat_operands = [&] {
    for (ExprId& operand : call.operands()) operand = make_splat(module, operand, call.type.rows());
  };
  const auto replace_by = [&](Formulas::Formula formula) {
    formulas.call(call, name_of(call.builtin()), formula);
  };
  switch (call.builtin()) {
    case Builtin::mod: splat_operands(); return replace_by(mod_formula);
    case Builtin::isnan:
    case Builtin::isinf: return replace_by(non_finite_formula);
    case Builtin::outer_product: return replace_by(outer_product_formula);
    case Builtin::matrix_comp_mult: return replace_by(component_product_formula);
    case Builtin::inverse: return replace_by(inverse_formula);
    case Builtin::min:
    case Builtin::max:
    case Builtin::clamp:
    case Builtin::step:
    case Builtin::smoothstep: return splat_operands();
    case Builtin::dot:
      if (module[call.operand(0)].type.is_scalar()) call.op = Op::multiply;
      return;
    case Builtin::normalize:
    case Builtin::faceforward:
    case Builtin::reflect:
    case Builtin::refract:
      if (call.type.is_scalar()) widen_geometry(module, call);
      return;
    default: return;
  }
}

void emulate_modf(Module& module) {
  if (!module.features.contains(Feature::modf)) return;
  Formulas formulas(module);
  for_each_call_with(module, Feature::modf,
                     [&](Expr& call) { formulas.call(call, "modf", modf_formula); });
  // A call with an `out` argument counts as a side effect of every function that leads to it.
  for_each_reachable(module, [](Function& each) { each.has_side_effects = true; });
}

}  // namespace esslc::passes
