#pragma once

#include "builtins/language/variables.h"
#include "translator/front/check/context.h"

namespace esslc::check {

// Interns the keywords and the built-ins' names.
void add_language_names(NameTable& names);

void refuse_if_reserved(Context& context, Identifier identifier);
[[gnu::cold]] void report_redefinition(Context& context, Identifier identifier,
                                       const Symbol& earlier);

// Reports a name that users may not declare.
inline void require_unreserved(Context& context, Identifier identifier) {
  if (context.scopes.names()[identifier.name].has_underscore) {
    refuse_if_reserved(context, identifier);
  }
}

// Adds the symbol to the innermost scope, and reports it if that has the name already.
inline void bind(Context& context, const Symbol& symbol) {
  const Symbol* earlier = context.scopes.find_in_innermost(symbol.name);
  if (earlier != nullptr && earlier->kind != Symbol::Kind::reported) {
    report_redefinition(context, {symbol.name, symbol.location}, *earlier);
  }
  context.scopes.add(symbol);
}

// Checks that the name is not reserved, and then binds it.
inline void declare(Context& context, const Symbol& symbol) {
  require_unreserved(context, {symbol.name, symbol.location});
  bind(context, symbol);
}

// The row of a built-in variable that this version and stage have, whatever its extension.
const VariableRow* find_builtin_variable(const Context& context, NameId name);
// Returns the variable for a built-in, which is added to the module at its first use.
VariableId builtin_variable(Context& context, const VariableRow& row, Identifier identifier);

Storage storage_of(const Context& context, Access access);

// Notes the use, and returns a reference.
inline ExprId use_variable(Context& context, VariableId id, Location location) {
  const ExprId reference = context.module.add_reference(id, location);
  ir::Variable& variable = context.module[id];
  variable.is_used = true;
  if (variable.is_global()) context.note_use(id);
  return reference;
}

// Resolves a name that stands in an expression.
ExprId reference(Context& context, Identifier identifier);

}  // namespace esslc::check
