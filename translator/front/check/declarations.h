#pragma once

#include "translator/front/check/qualifiers.h"
#include "translator/front/check/types.h"

namespace esslc::check {

// What the variables of one declaration have in common: `uniform highp vec2`.
struct DeclaredType {
  const Qualifiers& qualifiers;
  TypeSpecifier specifier;
  Storage storage = Storage::local;
  Precision precision = Precision::none;
  bool is_type_checked = false;  // by `require_interface_type`
};

// variables.cpp
DeclaredType declared_type(Context& context, const Qualifiers& qualifiers,
                           const TypeSpecifier& specifier);
// `specifier` has the size that followed the name, if one did. A local variable comes back for its
// declaration statement; a global one is added to the module.
VariableId declare_variable(Context& context, const DeclaredType& declared, Identifier name,
                            const TypeSpecifier& specifier, ExprId initialiser);
// `float;`, or a struct without variables.
void declare_nothing(Context& context, const DeclaredType& declared);
// `invariant gl_Position;`
void declare_invariant(Context& context, const Qualifiers& qualifiers, Identifier name);

// initialisers.cpp
// Gives the variable its initialiser, and a constant its value.
void initialise(Context& context, ir::Variable& variable, ExprId initialiser);

// interface.cpp
// The storage that the qualifiers give a global variable, if they go together.
Storage global_storage(Context& context, const Qualifiers& qualifiers);
// Reports a type that cannot pass into or out of this stage.
void require_interface_type(Context& context, const DeclaredType& declared,
                            const TypeSpecifier& specifier);
// "a uniform", "a vertex input".
std::string_view describe(const Context& context, Storage kind);
bool is_varying(const Context& context, Storage kind);
bool can_be_invariant(const Context& context, Storage kind);
// `layout(std140) uniform;` and `layout(num_views = 2) in;`
void set_layout_defaults(Context& context, const Qualifiers& qualifiers, Location end);

}  // namespace esslc::check
