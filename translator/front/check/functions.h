#pragma once

#include "builtins/language/functions.h"
#include "translator/front/check/qualifiers.h"
#include "translator/front/check/types.h"

namespace esslc::check {

// The user's overload with just these parameter types.
FunctionId find_function(const Context& context, NameId name, std::span<const Type> types);

struct BuiltinMatch {
  const FunctionRow* row = nullptr;
  Type result;
};

// The built-in overloads of a name, in every version and stage.
Overloads overloads_of(const Context& context, NameId name);
// Whether this version and stage have the overload, whatever extension it needs. But without
// GL_EXT_gpu_shader4, `max(1, 2)` is a call with floats, and `round` is no function.
inline bool is_visible(const Context& context, const FunctionRow& row) {
  return context.has(row.availability) &&
         (row.availability.extension != Extension::gpu_shader4 ||
          is_texture_function(row.builtin) || context.is_enabled(Extension::gpu_shader4));
}

// The built-in overload for these types in this version and stage, whatever extension it needs.
BuiltinMatch find_builtin_function(const Context& context, NameId name,
                                   std::span<const Type> types);

// Reports the qualifiers that no parameter can have.
Storage parameter_storage(Context& context, const Qualifiers& qualifiers);
// `name` may be empty.
VariableId make_parameter(Context& context, const Qualifiers& qualifiers,
                          const TypeSpecifier& specifier, Identifier name);

struct FunctionHeader {
  const Qualifiers& qualifiers;
  TypeSpecifier result;
  Identifier name;
  std::span<const VariableId> parameters;
};

void declare_prototype(Context& context, const FunctionHeader& header);

// A definition takes three steps: the second inside the body's scope, the third after the body.
FunctionId declare_definition(Context& context, const FunctionHeader& header);
void enter_function(Context& context, FunctionId id);
void leave_function(Context& context, StmtId body);

}  // namespace esslc::check
