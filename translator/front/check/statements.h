#pragma once

#include "translator/front/check/context.h"

namespace esslc::check {

StmtId expression_statement(Context& context, ExprId value);
inline StmtId declaration_statement(const Context& context, VariableId id) {
  return context.module.stmts.add(
      {.kind = ir::StmtKind::declaration, .location = context.module[id].location, .variable = id});
}
StmtId return_statement(Context& context, ExprId value, Location location);
StmtId discard_statement(Context& context, Location location);

// Checks that `value` is a bool, and returns it.
ExprId condition(Context& context, ExprId value);
// The test of a loop whose condition has just declared this variable:
//
//   while (bool more = f()) {}   =>   bool more = false; while (more = f()) {}
ExprId declared_condition(Context& context, VariableId id, ExprId value);
// Returns `value`, or `none` if there is nothing to evaluate.
ExprId loop_step(const Context& context, ExprId value);
// For a `for` or `while` loop whose body has no `break` or `return` to leave it.
void note_loop_without_exit(Context& context, ExprId test, Location location);

// The type that the labels must have, if this is the value switched on.
Type switch_type(Context& context, ExprId value);
// `value` is `none` for `default`.
StmtId case_label(Context& context, Type wanted, ExprId value, Location location);
// `statements` are those of the switch's body.
void require_distinct_labels(Context& context, std::span<const StmtId> statements);

}  // namespace esslc::check
