#pragma once

#include "builtins/language/variables.h"
#include "translator/check/context.h"

namespace esslc::check {

// Enters the keywords and the built-ins in the table, once for its life.
void add_language_names(NameTable& names);

// Reports a name that users may not declare.
void require_unreserved(Context& context, Identifier identifier);
// Adds the symbol to the innermost scope, and reports it if that has the name already.
void bind(Context& context, const Symbol& symbol);
// Both of the above.
void declare(Context& context, const Symbol& symbol);

// The row of a built-in variable that this version and stage have, whatever its extension.
const VariableRow* find_builtin_variable(const Context& context, NameId name);
// Made when it is first asked for.
VariableId builtin_variable(Context& context, const VariableRow& row, Identifier identifier);

// A name in an expression.
ExprId reference(Context& context, Identifier identifier);

}  // namespace esslc::check
