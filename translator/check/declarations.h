#pragma once

#include "translator/check/qualifiers.h"
#include "translator/check/types.h"

namespace esslc::check {

// What the variables of one declaration have in common: `uniform highp vec2`.
struct DeclaredType {
  const Qualifiers& qualifiers;
  TypeSpecifier specifier;
  Storage storage = Storage::local;
  Precision precision = Precision::none;
  bool is_judged = false;  // as a type that passes into or out of the stage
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

// structs.cpp
// `block` has the qualifiers of the block that the field is in, and is null in a struct.
ir::Field make_field(Context& context, const Qualifiers* block, const Qualifiers& qualifiers,
                     const TypeSpecifier& specifier, Identifier name);
Type declare_struct(Context& context, Identifier name, std::span<const ir::Field> fields);
Type define_block(Context& context, const Qualifiers& qualifiers, Identifier name,
                  std::span<const ir::Field> fields);
// Without an instance name, the members enter the global scope.
void declare_block_instance(Context& context, Identifier instance, const TypeSpecifier& specifier);

}  // namespace esslc::check
