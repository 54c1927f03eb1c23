#pragma once

// Questions about expressions, and small changes to them, that several rewrites share.

#include "translator/ir/module.h"
#include "translator/passes/minify/table.h"

namespace esslc::passes::minifier {

// Whether a constant of this type is written where it is used, and a variable of it can be copied
// in every dialect.
bool is_plain_value(const ir::Module& module, Type type);

// A variable, with any fields, swizzles and constant indices.
bool is_path(const ir::Module& module, const ir::Expr& expr);
inline bool names(const ir::Expr& expr, ir::VariableId variable) {
  return expr.op == ir::Op::variable && expr.variable() == variable;
}
bool mentions(const ir::Module& module, ir::ExprId root, ir::VariableId variable);
// Whether the trees are alike, and have no side effects.
bool same_value(const ir::Module& module, const ir::Expr& a, const ir::Expr& b);

// Whether a node may skip this operand.
constexpr bool is_conditional(ir::Op op, std::uint32_t operand) {
  return operand != 0 &&
         (op == ir::Op::select || op == ir::Op::logical_and || op == ir::Op::logical_or);
}

// Of a product whose operands cannot change places.
inline bool is_matrix_product(Type left, Type right) {
  return (left.is_matrix() || right.is_matrix()) && !left.is_scalar() && !right.is_scalar();
}

// About how many characters the writer will need, once private names have one letter.
int printed_size(const ir::Module& module, const ir::Expr& expr);
int printed_size(Type type);

// Computes the node's depth and side effects again from its operands.
void refresh(const ir::Module& module, ir::Expr& expr);
void make_constant(ir::Expr& expr, const ir::Scalar* values);

// Replaces each mention of a variable that has an entry by a copy of that expression.
using Replacements = Table<ir::VariableId, ir::ExprId>;
void replace_variables(ir::Module& module, ir::StmtId body, Replacements& replacements);

// Makes a parameter a local, and gives its declaration.
ir::StmtId declare_as_local(ir::Module& module, ir::VariableId parameter, ir::ExprId initialiser);

// Whether a statement is `x = value;` for a whole variable.
bool assigns_variable(const ir::Module& module, const ir::Stmt& stmt);
// Whether no path through the statement reaches its end. A `discard` does not count, as a function
// must still have a `return` after it.
bool always_jumps(const ir::Module& module, ir::StmtId id);
// How many blocks stand within one another in the statement, itself included.
unsigned block_depth(const ir::Module& module, ir::StmtId id);

}  // namespace esslc::passes::minifier
