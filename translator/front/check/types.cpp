#include "translator/front/check/types.h"
#include <algorithm>
#include "translator/front/check/structs.h"

namespace esslc::check {

bool require_integer(Context& context, std::string_view what, const Expr& value) {
  if (value.type == int_type || value.type == uint_type) return true;
  if (!value.type.is_error()) {
    context.report(rules::not_an_integer, value.location, what, context.spell(value.type));
  }
  return false;
}

TypeSpecifier array_of(Context& context, TypeSpecifier specifier, ExprId size, Location location) {
  if (specifier.is_array() && context.is_enabled(Extension::arrays_of_arrays)) {
    specifier = {inner_array(context, sized_type(context, specifier), location),
                 specifier.location};
  } else if (specifier.is_array()) {
    context.report(rules::array_of_arrays, location);
    return {error_type, location};
  }
  if (size == ExprId::none) {
    context.require(constructs::unsized_arrays, location, "an array without a size");
    specifier.is_unsized = true;
    specifier.location = location;
    return specifier;
  }

  const Expr& length = context.module[size];
  if (!require_integer(context, "an array's size", length)) return {error_type, location};
  if (!length.is_constant) {
    context.report(rules::not_constant, length.location, "an array's size");
  } else if (length.type == int_type ? length.values[0].as_int() <= 0
                                     : length.values[0].bits == 0) {
    context.report(rules::array_size, length.location);
  } else if (!specifier.type.is_error()) {
    // That length would be taken for none, and is past every limit anyway.
    specifier.type = specifier.type.array_of(
        std::min(length.values[0].as_uint(), unknown_length - (context.is_desktop() ? 1 : 0)));
    return specifier;
  }
  return {error_type, location};
}

Type sized_type(Context& context, const TypeSpecifier& specifier) {
  if (!specifier.is_unsized) return specifier.type;
  context.report(rules::unsized_array, specifier.location);
  return error_type;
}

Precision resolve_precision(Context& context, Precision written, const TypeSpecifier& specifier) {
  const Type type = specifier.type;
  if (!type.takes_precision()) {
    if (written != Precision::none && !type.is_error() &&
        !(type.is_void() && context.is_desktop())) {
      context.report(rules::precision_type, specifier.location, context.spell(type.element()),
                     "precision");
    }
    return Precision::none;
  }
  // Desktop GLSL takes the qualifiers, and gives them no meaning.
  if (context.is_desktop()) return Precision::high;
  if (written != Precision::none) return written;

  Precision& fallback = context.scopes.default_precision(type.base());
  if (fallback == Precision::none) {
    const std::string_view scalar = keyword_of(Type::scalar(type.base()));
    // Report each type once, since one precision statement fixes all its declarations.
    if (!context.missing_precisions.contains(type.base())) {
      context.report(rules::missing_precision, specifier.location, scalar)
          .help(fmt::format("add `precision highp {};` before the first declaration", scalar));
    }
    context.missing_precisions.insert(type.base());
  }
  return fallback;
}

void set_default_precision(Context& context, Precision precision, const TypeSpecifier& specifier) {
  const Type type = specifier.type;
  context.rules_out_glsl110 = true;
  if (!specifier.is_unsized && (type == float_type || type == int_type || type.is_sampler())) {
    if (!context.is_desktop()) context.scopes.default_precision(type.base()) = precision;
  } else if (!type.is_error()) {
    context
        .report(rules::precision_type, specifier.location, context.spell(type), "default precision")
        .help("only `float`, `int` and the samplers have one");
  }
}

}  // namespace esslc::check
