#include "translator/passes/minify/simplify_vectors.h"

#include <algorithm>
#include <array>

#include "translator/passes/build.h"
#include "translator/passes/definite_assignment.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

// The `detail` of .x, .xy, .xyz or .xyzw.
constexpr std::uint32_t leading_components(unsigned rows) {
  return 0b11'10'01'00U & ((1U << 2 * rows) - 1);
}

bool is_splat(const Module& module, const Expr& expr) {
  if (!expr.type.is_vector()) return false;
  if (expr.op == Op::constant) {
    return std::ranges::all_of(module.values_of(expr),
                               [&](Scalar each) { return each.bits == expr.values->bits; });
  }
  return expr.op == Op::construct && expr.operand_count == 1 &&
         module[expr.operand(0)].type == expr.type.indexed();
}

// Whether a constructor takes just the components that it needs, from scalars and vectors.
bool lists_components(const Module& module, const Expr& expr) {
  if (expr.op != Op::construct || !expr.type.is_basic()) return false;
  unsigned count = 0;
  for (const ExprId id : expr.operands()) {
    if (module[id].type.is_matrix()) return false;
    count += module[id].type.rows();
  }
  return count == expr.type.components();
}

void simplify_constructor(Module& module, Expr& expr);

// For a swizzle that picks whole arguments of a constructor, in their order.
void pick_arguments(Module& module, Expr& swizzle) {
  const Expr& whole = module[swizzle.operand(0)];
  if (whole.has_side_effects || !lists_components(module, whole)) return;
  const unsigned first = swizzle.swizzle_component(0);
  for (unsigned i = 1; i < swizzle.type.rows(); ++i) {
    if (swizzle.swizzle_component(i) != first + i) return;
  }
  std::span<const ExprId> picked = whole.operands();
  unsigned start = 0;
  for (; start < first; picked = picked.subspan(1)) start += module[picked[0]].type.rows();
  unsigned rows = 0;
  std::size_t count = 0;
  Precision precision = Precision::none;
  for (; count < picked.size() && rows < swizzle.type.rows(); ++count) {
    rows += module[picked[count]].type.rows();
    precision = std::max<Precision>(precision, module[picked[count]].precision);
  }
  if (start != first || rows != swizzle.type.rows()) return;
  const auto is_constant = [&](ExprId id) { return module[id].is_constant; };
  picked = picked.first(count);
  if (precision != swizzle.precision || std::ranges::all_of(picked, is_constant)) return;
  swizzle = module[module.add(Op::construct, swizzle.type, precision, swizzle.location, picked)];
  simplify_constructor(module, swizzle);
}

void simplify_swizzle(Module& module, Expr& expr) {
  if (const Expr& inner = module[expr.operand(0)]; inner.op == Op::swizzle) {
    std::uint32_t components = 0;
    for (unsigned i = 0; i < expr.type.rows(); ++i) {
      components |= inner.swizzle_component(expr.swizzle_component(i)) << 2 * i;
    }
    expr.detail = components;
    expr.operand(0) = inner.operand(0);
  }
  const Expr& whole = module[expr.operand(0)];
  if (whole.type == expr.type && expr.detail == leading_components(expr.type.rows())) {
    expr = whole;
  } else {
    pick_arguments(module, expr);
  }
}

void make_swizzle(Module& module, Expr& expr, std::uint32_t components) {
  expr.op = Op::swizzle;
  expr.operand_count = 1;
  expr.detail = components;
  simplify_swizzle(module, expr);
}

// A constructor's arguments, as they are collected.
class Arguments {
 public:
  Arguments(Module& module, Base base) : module_(module), base_(base) {}

  void add(ExprId id) {
    const Expr& expr = module_[id];
    const bool is_of_own_base = expr.type.base() == base_;
    if (is_of_own_base && lists_components(module_, expr)) {
      for (const ExprId inner : expr.operands()) add(inner);
    } else if (is_of_own_base && is_shorter_as_scalars(expr)) {
      for (unsigned i = 0; i < expr.type.rows(); ++i) ids_[count_++] = scalar_of(expr, i);
    } else if (count_ == 0 || !join_swizzles(module_[ids_[count_ - 1]], expr)) {
      ids_[count_++] = id;
    }
  }

  std::span<const ExprId> ids() const { return {ids_.data(), count_}; }

 private:
  bool is_shorter_as_scalars(const Expr& expr) const {
    if (!is_splat(module_, expr)) return expr.op == Op::constant && expr.type.is_vector();
    if (expr.op != Op::constant && !is_path(module_, module_[expr.operand(0)])) return false;
    const int whole = printed_size(module_, expr);
    const int each = whole - printed_size(expr.type) - 1;
    return each * static_cast<int>(expr.type.rows()) <= whole;
  }

  ExprId scalar_of(const Expr& vector, unsigned row) {
    if (vector.op != Op::constant) return clone(module_, vector.operand(0));
    return module_.add_constant(vector.type.indexed(), vector.precision, {}, vector.values + row);
  }

  bool join_swizzles(Expr& first, const Expr& second) {
    const unsigned rows = first.type.rows() + second.type.rows();
    if (first.op != Op::swizzle || second.op != Op::swizzle || rows > 4 ||
        !same_value(module_, module_[first.operand(0)], module_[second.operand(0)])) {
      return false;
    }
    first.detail |= second.detail << 2 * first.type.rows();
    first.type = Type::vector(first.type.base(), rows);
    simplify_swizzle(module_, first);
    return true;
  }

  Module& module_;
  Base base_;
  std::array<ExprId, 16> ids_{};
  std::size_t count_ = 0;
};

void simplify_constructor(Module& module, Expr& expr) {
  if (!expr.type.is_basic()) return;
  if (expr.operand_count > 1 && lists_components(module, expr)) {
    Arguments arguments(module, expr.type.base());
    for (const ExprId id : expr.operands()) arguments.add(id);
    std::span<const ExprId> ids = arguments.ids();
    const auto repeats_first = [&](ExprId id) {
      return module[id].type.is_scalar() && same_value(module, module[id], module[ids[0]]);
    };
    if (expr.type.is_vector() && std::ranges::all_of(ids, repeats_first)) ids = ids.first(1);
    if (!std::ranges::equal(ids, expr.operands())) set_operands(module, expr, ids);
  }
  if (expr.operand_count != 1) return;

  const Expr& only = module[expr.operand(0)];
  if (only.type == expr.type) {
    expr = only;
  } else if (only.type.is_vector() && only.type.base() == expr.type.base() &&
             !expr.type.is_matrix()) {
    make_swizzle(module, expr, leading_components(expr.type.rows()));
  } else if (only.type == Type::scalar(expr.type.base()) && lists_components(module, only)) {
    expr.operand(0) = only.operand(0);
  }
}

// The arguments for which the function also takes scalars, if they all are.
std::span<const ExprId> scalar_arguments(const Expr& call) {
  switch (call.builtin()) {
    case Builtin::mod:
    case Builtin::min:
    case Builtin::max:
    case Builtin::clamp: return call.operands().subspan(1);
    case Builtin::mix: return call.operands().last(1);
    case Builtin::step:
    case Builtin::smoothstep: return call.operands().first(call.operand_count - 1);
    default: return {};
  }
}

void simplify_builtin(Module& module, const Expr& call) {
  const std::span<const ExprId> arguments = scalar_arguments(call);
  const auto can_be_scalar = [&](ExprId id) {
    return module[id].type == call.type && is_splat(module, module[id]);
  };
  if (!std::ranges::all_of(arguments, can_be_scalar)) return;
  for (const ExprId id : arguments) replace_splat(module, module[id]);
}

}  // namespace

void simplify_vector(Module& module, Expr& expr) {
  if (expr.op == Op::swizzle) return simplify_swizzle(module, expr);
  if (expr.op == Op::construct) return simplify_constructor(module, expr);
  if (expr.op == Op::builtin) return simplify_builtin(module, expr);
  if (module[expr.operand(0)].type.is_vector() && module[expr.operand(1)].is_constant) {
    make_swizzle(module, expr, part_picked_by(module, expr));
  }
}

void replace_splat(Module& module, Expr& vector) {
  if (!is_splat(module, vector)) return;
  if (vector.op == Op::constant) {
    vector.type = vector.type.indexed();
  } else {
    vector = module[vector.operand(0)];
  }
}

}  // namespace esslc::passes::minifier
