#pragma once

#include "translator/check/context.h"

namespace esslc::check {

StmtId expression_statement(Context& context, ExprId value);
// Gives `value` back.
ExprId condition(Context& context, ExprId value);
StmtId return_statement(Context& context, ExprId value, Location location);
StmtId discard_statement(Context& context, Location location);

// For a `for` or `while` loop whose body has no `break` or `return` to leave it.
void note_loop_without_exit(Context& context, ExprId test, Location location);

// `value` is `none` for `default`.
StmtId case_label(Context& context, Type switch_type, ExprId value, Location location);
// `statements` are those of the switch's body.
void require_distinct_labels(Context& context, std::span<const StmtId> statements);

}  // namespace esslc::check
