#include "translator/passes/minify/trees.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "translator/base/float_spelling.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

constexpr std::uint32_t max_plain_scalars = 64;

int length_of(std::string_view text) { return static_cast<int>(text.size()); }

// As a constructor's argument, where a small whole number needs no point.
int component_size(Base base, Scalar value) {
  if (base != Base::floating) return length_of(std::to_string(value.as_int()));
  const float number = value.as_float();
  if (!std::isfinite(number)) return length_of("(1./0.)");
  if (std::fabs(number) < 1e3F && number == std::trunc(number)) {
    return length_of(std::to_string(static_cast<int>(number)));
  }
  return length_of(shortest_spelling(std::fabs(number))) + (number < 0 ? 1 : 0);
}

int constant_size(const Module& module, Type type, const Scalar* values) {
  if (type.is_scalar()) return std::max(component_size(type.base(), *values), 2);
  if (!is_plain_value(module, type)) return static_cast<int>(2 * max_plain_scalars);
  int size = printed_size(type) + 1;
  if (type.is_struct()) {
    for (const Field& field : module[type.structure()].fields) {
      size += constant_size(module, field.type, values) + 1;
      values += module.scalar_count(field.type);
    }
    return size;
  }
  std::span<const Scalar> scalars(values, type.components());
  const auto is_first = [&](Scalar each) { return each.bits == values->bits; };
  if (std::ranges::all_of(scalars, is_first)) scalars = scalars.first(1);
  for (const Scalar each : scalars) size += component_size(type.base(), each) + 1;
  return size;
}

bool is_in_interface(const Module& module, VariableId id) {
  return id != VariableId::none && module[id].storage > Storage::global;
}

int own_size(const Module& module, const Expr& expr) {
  const auto commas_and_brackets = static_cast<int>(std::max(expr.operand_count, 1U)) + 1;
  switch (expr.op) {
    case Op::constant: return constant_size(module, expr.type, expr.values);
    case Op::variable:
      return is_in_interface(module, expr.variable()) && !module.is_block(expr.type)
                 ? length_of(module.text(module[expr.variable()].name))
                 : 1;
    case Op::field: {
      const Struct& owner = module[module[expr.operand(0)].type.structure()];
      return is_in_interface(module, module.root_variable(expr.operand(0)))
                 ? 1 + length_of(module.text(owner.fields[expr.field_index()].name))
                 : 2;
    }
    case Op::swizzle: return 1 + static_cast<int>(expr.type.rows());
    case Op::index: return 1;
    case Op::construct: return printed_size(expr.type) + commas_and_brackets;
    case Op::call: return 1 + commas_and_brackets;
    case Op::builtin: return length_of(name_of(expr.builtin())) + commas_and_brackets;
    default: return length_of(spelling_of(expr.op, expr.compound_op()));
  }
}

}  // namespace

bool is_plain_value(const Module& module, Type type) {
  return type.is_basic() ||
         (type.is_struct() && !module.has_array(type) && !module.has_sampler(type) &&
          !module.is_block(type) && module.scalar_count(type) <= max_plain_scalars);
}

bool is_path(const Module& module, const Expr& expr) {
  if (!is_access(expr.op)) return expr.op == Op::variable;
  return !is_dynamic_index(module, expr) && is_path(module, module[expr.operand(0)]);
}

bool mentions(const Module& module, ExprId root, VariableId variable) {
  return any_node(module, root, [&](const Expr& expr) { return names(expr, variable); });
}

bool same_value(const Module& module, const Expr& a, const Expr& b) {
  if (a.op != b.op || a.type != b.type || a.has_side_effects || b.has_side_effects) return false;
  if (a.op == Op::constant) {
    return a.precision == b.precision &&
           std::ranges::equal(module.values_of(a), module.values_of(b), {}, &Scalar::bits,
                              &Scalar::bits);
  }
  return a.detail == b.detail &&
         std::ranges::equal(a.operands(), b.operands(), [&](ExprId left, ExprId right) {
           return same_value(module, module[left], module[right]);
         });
}

int printed_size(const Module& module, const Expr& expr) {
  int size = own_size(module, expr);
  for (const ExprId operand : expr.operands()) size += printed_size(module, module[operand]);
  return size;
}

int printed_size(Type type) { return type.holds_struct() ? 1 : length_of(keyword_of(type)); }

void refresh(const Module& module, Expr& expr) {
  // Whether a call has side effects of its own does not show in its operands.
  bool has_side_effects = is_assignment(expr.op) || is_increment(expr.op) ||
                          (expr.op == Op::builtin && expr.builtin() == Builtin::modf) ||
                          (expr.op == Op::call && expr.has_side_effects);
  std::uint16_t depth = 0;
  for (const ExprId operand : expr.operands()) {
    has_side_effects |= module[operand].has_side_effects;
    depth = std::max(depth, module[operand].depth);
  }
  expr.has_side_effects = has_side_effects;
  expr.depth = static_cast<std::uint16_t>(depth + 1);
}

void make_constant(Expr& expr, const Scalar* values) {
  expr = Expr{.precision = expr.precision,
              .is_constant = true,
              .location = expr.location,
              .type = expr.type};
  expr.values = values;
}

void replace_variables(Module& module, StmtId body, Replacements& replacements) {
  for_each_expr(module, body, [&](Expr& expr) {
    if (expr.op != Op::variable) return;
    const ExprId replacement = replacements[expr.variable()];
    if (replacement != ExprId::none) expr = module[clone(module, replacement)];
  });
}

StmtId declare_as_local(Module& module, VariableId parameter, ExprId initialiser) {
  module[parameter].storage = Storage::local;
  module[parameter].initialiser = initialiser;
  return make_declaration(module, parameter);
}

bool assigns_variable(const Module& module, const Stmt& stmt) {
  if (stmt.kind != StmtKind::expression) return false;
  const Expr& expr = module[stmt.value];
  return expr.op == Op::assign && module[expr.operand(0)].op == Op::variable;
}

bool always_jumps(const Module& module, StmtId id) {
  if (id == StmtId::none) return false;
  const Stmt& stmt = module[id];
  if (stmt.kind == StmtKind::if_else) {
    return always_jumps(module, stmt.otherwise) && always_jumps(module, stmt.body);
  }
  if (!stmt.statements.empty()) return always_jumps(module, stmt.statements.back());
  return is_jump(stmt.kind) && stmt.kind != StmtKind::discard;
}

unsigned block_depth(const Module& module, StmtId id) {
  unsigned depth = 0;
  for_each_child(module[id],
                 [&](StmtId child) { depth = std::max(depth, block_depth(module, child)); });
  return module[id].kind == StmtKind::block ? depth + 1 : depth;
}

}  // namespace esslc::passes::minifier
