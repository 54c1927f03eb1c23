#include "translator/passes/minify/precision.h"

#include <algorithm>

#include "translator/ir/walk.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

bool is_indexed_by_variable(const Module& module, const Site& site) {
  for (const Expr* expr = site.outermost; expr != site.node; expr = &module[expr->operand(0)]) {
    if (is_dynamic_index(module, *expr)) return true;
  }
  return false;
}

}  // namespace

Consumer consumer_in(const Module& module, const Stmt& stmt, const Function& function) {
  if (stmt.kind == StmtKind::declaration) return {.of_statement = module[stmt.variable].precision};
  if (stmt.kind == StmtKind::return_from) return {.of_statement = function.return_precision};
  return {};
}

bool only_receives(const Consumer& consumer) {
  if (consumer.parent == nullptr) return true;
  const Expr& parent = *consumer.parent;
  switch (parent.op) {
    case Op::call:
    case Op::assign: return true;
    case Op::construct: return parent.type.holds_struct();
    case Op::builtin: return is_texture_function(parent.builtin()) && consumer.operand != 0;
    case Op::index:
    case Op::shift_left:
    case Op::shift_right: return consumer.operand == 1;
    default: return false;
  }
}

Precision precision_given_by(const Module& module, const Consumer& consumer) {
  if (consumer.parent == nullptr) return consumer.of_statement;
  const Expr& parent = *consumer.parent;
  switch (parent.op) {
    case Op::call: return module[module[parent.function()].parameters[consumer.operand]].precision;
    case Op::assign: return parent.precision;
    case Op::index:
    case Op::shift_left:
    case Op::shift_right:
    case Op::sequence: return Precision::none;
    default: break;
  }
  if (parent.op == Op::construct && parent.type.is_struct()) {
    return module[parent.type.structure()].fields[consumer.operand].precision;
  }
  // A look-up has the precision of its sampler or its interpolant alone.
  const bool looks_up =
      parent.op == Op::builtin && parent.builtin() >= Builtin::interpolate_at_centroid;
  if (parent.type.is_array() || looks_up) return Precision::none;
  Precision highest = Precision::none;
  for (std::uint32_t i = 0; i < parent.operand_count; ++i) {
    if (i != consumer.operand) {
      highest = std::max<Precision>(highest, module[parent.operand(i)].precision);
    }
  }
  return highest;
}

bool Site::accepts(const Module& module, const Expr& value) const {
  if (value.op == Op::constant) return true;
  // Drivers go wrong on a variable index into a swizzle, and browsers refuse one into an output.
  if (is_indexed_by_variable(module, *this) &&
      (value.op != Op::variable || module[value.variable()].storage == Storage::output)) {
    return false;
  }
  const Precision old = node->precision;
  const Precision own = value.precision;
  if (own == old) return true;
  if (own != Precision::none && only_receives(consumer)) return true;
  return precision_given_by(module, consumer) >= std::max(old, own);
}

void Site::replace(Module& module, const Expr& value) const {
  const Precision precision = value.op == Op::constant ? node->precision : value.precision;
  *node = value;
  node->precision = precision;
  if (!value.type.takes_precision()) return;
  for (Expr* expr = outermost; expr != node; expr = &module[expr->operand(0)]) {
    expr->precision = precision;
  }
}

}  // namespace esslc::passes::minifier
