#pragma once

#include "builtins/language/variables.h"
#include "translator/front/check/context.h"

namespace esslc::check {

// Interns the keywords and the built-ins' names. Call it once for each table.
void add_language_names(NameTable& names);

// Reports a name that users may not declare.
void require_unreserved(Context& context, Identifier identifier);
// Adds the symbol to the innermost scope, and reports it if that has the name already.
void bind(Context& context, const Symbol& symbol);
// Checks that the name is not reserved, and then binds it.
void declare(Context& context, const Symbol& symbol);

// The row of a built-in variable that this version and stage have, whatever its extension.
const VariableRow* find_builtin_variable(const Context& context, NameId name);
// Returns the variable for a built-in, which is added to the module at its first use.
VariableId builtin_variable(Context& context, const VariableRow& row, Identifier identifier);

Storage storage_of(const Context& context, Access access);

// Notes the use, and returns a reference.
ExprId use_variable(Context& context, VariableId id, Location location);

// Resolves a name that stands in an expression.
ExprId reference(Context& context, Identifier identifier);

}  // namespace esslc::check
