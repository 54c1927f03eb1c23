#pragma once

#include "translator/front/check/context.h"

namespace esslc::check {

// A type as it was written.
struct TypeSpecifier {
  Type type;
  Location location = Location::none;
  bool is_unsized = false;  // `float[]`; the type is then that of the elements
  bool defines_struct = false;

  bool is_array() const { return is_unsized || type.is_array(); }
};

// Returns whether the value is an int or a uint, and reports it if not.
bool require_integer(Context& context, std::string_view what, const Expr& value);

// `specifier[size]`; `size` is `none` for `[]`.
TypeSpecifier array_of(Context& context, TypeSpecifier specifier, ExprId size, Location location);
// Returns the type, and reports an unsized array. For places where no initialiser can size one.
Type sized_type(Context& context, const TypeSpecifier& specifier);

// The precision that was written, or else the default in force.
Precision resolve_precision(Context& context, Precision written, const TypeSpecifier& specifier);
void set_default_precision(Context& context, Precision precision, const TypeSpecifier& specifier);

}  // namespace esslc::check
