#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include "translator/ir/module.h"

namespace esslc::ir {

// A module, const or not. A walk gives its visitor nodes that are const if the module is.
template <class T>
concept AnyModule = std::same_as<std::remove_const_t<T>, Module>;

// Visits an expression's nodes, operands first. `visit` may overwrite the node that it is given.
template <class Visit>
void for_each_expr(AnyModule auto& module, ExprId root, Visit&& visit) {
  auto& expr = module[root];
  for (const ExprId operand : expr.operands()) for_each_expr(module, operand, visit);
  visit(expr);
}

// The same, but only for the nodes that have operands, which is a good deal quicker.
template <class Visit>
void for_each_operation(Module& module, Expr& root, const Visit& visit) {
  for (const ExprId id : root.operands()) {
    if (Expr& operand = module[id]; operand.operand_count != 0) {
      for_each_operation(module, operand, visit);
    }
  }
  visit(root);
}

// Whether the predicate holds for an expression's root or for a node below it.
template <class Predicate>
bool any_node(const Module& module, ExprId root, const Predicate& predicate) {
  const Expr& expr = module[root];
  return predicate(expr) || std::ranges::any_of(expr.operands(), [&](ExprId operand) {
           return any_node(module, operand, predicate);
         });
}

// Visits the statements that `stmt` holds directly.
template <class Visit>
void for_each_child(const Stmt& stmt, Visit&& visit) {
  for (const StmtId child : stmt.statements) visit(child);
  if (stmt.body == StmtId::none) return;
  if (stmt.init != StmtId::none) visit(stmt.init);
  visit(stmt.body);
  if (stmt.otherwise != StmtId::none) visit(stmt.otherwise);
}

// Visits a statement and all within it, the inner ones first. `visit` may overwrite its statement.
template <class Visit>
void for_each_stmt(AnyModule auto& module, StmtId root, Visit&& visit) {
  auto& stmt = module[root];
  for_each_child(stmt, [&](StmtId child) { for_each_stmt(module, child, visit); });
  visit(stmt);
}

// Visits the whole expressions that belong to `stmt` itself.
template <class Visit>
void for_each_root(const Module& module, const Stmt& stmt, Visit&& visit) {
  const ExprId value =
      stmt.kind == StmtKind::declaration ? module[stmt.variable].initialiser : stmt.value;
  if (value != ExprId::none) visit(value);
  if (stmt.step != ExprId::none) visit(stmt.step);
}

// Visits every expression node within a statement.
template <class Visit>
void for_each_expr(AnyModule auto& module, StmtId root, Visit&& visit) {
  for_each_stmt(module, root, [&](const Stmt& stmt) {
    for_each_root(module, stmt, [&](ExprId value) { for_each_expr(module, value, visit); });
  });
}

// Visits every node that has operands within a statement.
template <class Visit>
void for_each_operation(Module& module, StmtId root, const Visit& visit) {
  for_each_stmt(module, root, [&](const Stmt& stmt) {
    for_each_root(module, stmt, [&](ExprId id) {
      if (Expr& value = module[id]; value.operand_count != 0) {
        for_each_operation(module, value, visit);
      }
    });
  });
}

// Functions that are added meanwhile are not visited.
template <class Visit>
void for_each_reachable(AnyModule auto& module, Visit&& visit) {
  for (const FunctionId id : module.functions.ids()) {
    if (module[id].is_reachable) visit(module[id]);
  }
}

// Whether an operand is an assignment's or an increment's target, or an `out` or `inout` argument.
inline bool writes_operand(const Module& module, const Expr& expr, std::uint32_t index) {
  if (expr.op == Op::call) {
    return module[module[expr.function()].parameters[index]].storage != Storage::parameter_in;
  }
  if (expr.op == Op::builtin) return index == 1 && expr.builtin() == Builtin::modf;
  return index == 0 && (is_assignment(expr.op) || is_increment(expr.op));
}

// Visits each variable that an expression itself writes, in whole or in part.
template <class Visit>
void for_each_written(const Module& module, ExprId root, Visit&& visit) {
  const Expr& expr = module[root];
  if (!expr.has_side_effects) return;
  for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
    if (writes_operand(module, expr, i)) visit(module.root_variable(expr.operand(i)));
    for_each_written(module, expr.operand(i), visit);
  }
}

inline bool is_dynamic_index(const Module& module, const Expr& expr) {
  return expr.op == Op::index && !module[expr.operand(1)].is_constant;
}

inline bool flattens_matrix(const Module& module, const Expr& expr) {
  return expr.op == Op::construct && expr.type.is_basic() && !expr.type.is_matrix() &&
         std::ranges::any_of(expr.operands(),
                             [&](ExprId id) { return module[id].type.is_matrix(); });
}

// Whether the expression is a constant, a variable or a part of one, with no work in its indices.
inline bool is_repeatable(const Module& module, const Expr& expr) {
  if (expr.op == Op::index && module[expr.operand(1)].operand_count != 0) return false;
  return is_access(expr.op) ? is_repeatable(module, module[expr.operand(0)])
                            : expr.op <= Op::variable;
}

constexpr bool is_loop(StmtKind kind) {
  return kind >= StmtKind::for_loop && kind <= StmtKind::do_loop;
}

constexpr bool is_label(StmtKind kind) {
  return kind == StmtKind::case_label || kind == StmtKind::default_label;
}

// Takes the labels, or the other statements, off the front of a switch's body.
inline std::span<const StmtId> take_run(const Module& module, std::span<const StmtId>& rest,
                                        bool of_labels) {
  std::size_t count = 0;
  while (count < rest.size() && is_label(module[rest[count]].kind) == of_labels) ++count;
  return std::exchange(rest, rest.subspan(count)).first(count);
}

constexpr bool is_jump(StmtKind kind) { return kind >= StmtKind::break_out; }

}  // namespace esslc::ir
