#include "translator/passes/swizzle_writes.h"

#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

void increment_by_adding(Module& module, Expr& expr) {
  const Base base = expr.type.base();
  const ExprId one = module.add_scalar(Type::scalar(base),
                                       base == Base::floating ? Scalar::of(1.0F) : Scalar::of(1));
  const bool adds = expr.op == Op::pre_increment || expr.op == Op::post_increment;
  expr = module[module.add(Op::compound_assign, expr.type, expr.precision, expr.location,
                           {expr.operand(0), one}, index_of(adds ? Op::add : Op::subtract))];
}

// Afterwards no swizzle is followed by another or by an index.
void collapse_swizzles(Module& module, Expr& target) {
  if (target.op != Op::swizzle && target.op != Op::index) return;
  if (module[target.operand(0)].op != Op::swizzle) return;
  if (target.op == Op::index) return index_through_swizzle(module, target);
  target = module[make_swizzle(module, target.operand(0), target.type.rows(), target.detail)];
}

// The vector that `swizzle` is of, with `value` in the place of the swizzle.
ExprId with_components(Module& module, const Expr& swizzle, ExprId value) {
  const ExprId vector = swizzle.operand(0);
  const Type type = module[vector].type;
  const unsigned count = swizzle.type.rows();
  const auto join = [&](std::span<const ExprId> parts) {
    return parts.size() == 1 ? parts[0]
                             : module.add(Op::construct, type, swizzle.precision, {}, parts);
  };

  std::vector<ExprId> parts;
  const unsigned first = swizzle.swizzle_component(0);
  bool is_run = true;
  for (unsigned i = 1; i < count; ++i) is_run &= swizzle.swizzle_component(i) == first + i;
  // The components that stay must be read after a value that may change them.
  if (is_run && (first == 0 || !module[value].has_side_effects)) {
    const unsigned end = first + count;
    if (first != 0) parts.push_back(make_slice(module, clone(module, vector), 0, first));
    parts.push_back(value);
    if (end != type.rows()) {
      parts.push_back(make_slice(module, clone(module, vector), end, type.rows() - end));
    }
    return join(parts);
  }

  // The new components come first, and then all are put in their places.
  std::uint32_t kept = 0;
  unsigned kept_count = 0;
  std::uint32_t order = 0;
  for (unsigned component = 0; component < type.rows(); ++component) {
    unsigned position = 0;
    while (position < count && swizzle.swizzle_component(position) != component) ++position;
    if (position == count) {
      position += kept_count;
      kept |= component << 2 * kept_count++;
    }
    order |= position << 2 * component;
  }
  parts.push_back(value);
  if (kept_count != 0) {
    parts.push_back(make_swizzle(module, clone(module, vector), kept_count, kept));
  }
  return make_swizzle(module, join(parts), type.rows(), order);
}

void lower_swizzle_write(Module& module, Expr& expr) {
  if (!is_assignment(expr.op) && !is_increment(expr.op)) return;
  if (is_increment(expr.op) && !(expr.type.is_scalar() && expr.type.holds_integer())) {
    increment_by_adding(module, expr);
  }
  Expr& target = module[expr.operand(0)];
  collapse_swizzles(module, target);
  if (target.op != Op::swizzle || target.type.is_scalar()) return;
  if (expr.op == Op::compound_assign) expand_compound_assignment(module, expr);
  expr = module[make_assignment(module, target.operand(0),
                                with_components(module, target, expr.operand(1)))];
}

}  // namespace

void index_through_swizzle(Module& module, Expr& access) {
  const Expr& written = module[access.operand(0)];
  const unsigned rows = written.type.rows();
  const Expr& swizzle = module[make_swizzle(module, written.operand(0), rows, written.detail)];
  access.operand(0) = swizzle.operand(0);
  if (const Expr& index = module[access.operand(1)]; index.is_constant) {
    access.operand(1) = make_int(module, swizzle.swizzle_component(index.values->as_uint()));
    return;
  }
  const std::span<Scalar> components = module.arena.allocate<Scalar>(rows);
  bool is_in_order = true;
  for (unsigned i = 0; i < rows; ++i) {
    components[i] = {swizzle.swizzle_component(i)};
    is_in_order &= components[i].bits == i;
  }
  if (is_in_order) return;
  const ExprId table = module.add_constant(swizzle.type.with_base(Base::integer), Precision::none,
                                           {}, components.data());
  access.operand(1) = make_index(module, table, access.operand(1));
}

void lower_swizzle_writes(Module& module) {
  for_each_reachable(module, [&](const Function& function) {
    for_each_stmt(module, function.body, [&](const Stmt& stmt) {
      const ExprId root = stmt.kind == StmtKind::expression ? stmt.value : stmt.step;
      if (root != ExprId::none) lower_swizzle_write(module, module[root]);
    });
  });
}

}  // namespace esslc::passes
