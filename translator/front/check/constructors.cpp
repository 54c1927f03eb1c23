#include "translator/front/check/advice.h"
#include "translator/front/check/conversions.h"
#include "translator/front/check/expressions.h"

namespace esslc::check {
namespace {

std::span<const ExprId> converted_parts(Context& context, Type whole,
                                        std::span<const ExprId> given) {
  const std::span<ExprId> parts = context.module.arena.copy(given);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i] = converted(context, parts[i], type_of_part(context.module, whole, i));
  }
  return parts;
}

// An array or a struct: one argument of just the right type for each element or field.
bool fits_aggregate(Context& context, Type type, std::span<const ExprId> arguments,
                    Location location) {
  const ir::Module& module = context.module;
  const std::size_t needed =
      type.is_array() ? type.length() : module[type.structure()].fields.size();
  if (arguments.size() < needed) {
    context.report(rules::too_few_arguments, location, context.spell(type), needed,
                   needed == 1 ? "argument" : "arguments", arguments.size());
    return false;
  }
  if (arguments.size() > needed) {
    context.report(rules::too_many_arguments, module[arguments[needed]].location,
                   context.spell(type));
    return false;
  }
  bool fits = true;
  for (std::size_t i = 0; i < needed; ++i) {
    const Type expected = type_of_part(module, type, i);
    if (module[arguments[i]].type != expected) {
      report_mismatch(context, "this argument", expected, module[arguments[i]]);
      fits = false;
    } else if (expected.is_array()) {
      allow_unsized(context, arguments[i], expected.length());
    }
  }
  return fits;
}

// A scalar, a vector or a matrix: enough components, and no argument left wholly unused.
bool fits_basic(Context& context, Type type, std::span<const ExprId> arguments, Location location) {
  unsigned given = 0;
  for (const ExprId id : arguments) {
    const Expr& argument = context.module[id];
    const bool is_matrix_from_matrix = type.is_matrix() && argument.type.is_matrix();
    if (!argument.type.is_basic() || (is_matrix_from_matrix && arguments.size() > 1)) {
      const std::string others = argument.type.is_basic() ? "` and `..." : "";
      context.report(rules::constructor_argument, argument.location, context.spell(type),
                     context.spell(argument.type) + others);
      return false;
    }
    if (is_matrix_from_matrix) {
      context.require(constructs::matrix_from_matrix, location, "making a matrix from a matrix");
      return true;
    }
    if (argument.type.is_matrix()) context.uses.features.insert(ir::Feature::flattened_matrix);
    if (given >= type.components()) {
      context.report(rules::too_many_arguments, argument.location, context.spell(type));
      return false;
    }
    given += argument.type.components();
  }
  if (given == 1 || given >= type.components()) return true;
  context.report(rules::too_few_arguments, location, context.spell(type), type.components(),
                 type.is_scalar() ? "component" : "components", given);
  return false;
}

}  // namespace

ExprId construct(Context& context, const TypeSpecifier& specifier,
                 std::span<const ExprId> arguments) {
  const Location location = specifier.location;
  Type type = specifier.type;
  Precision precision = Precision::none;
  for (const ExprId id : arguments) {
    const Expr& argument = context.module[id];
    if (argument.type.is_error()) return context.error(location);
    precision = highest(precision, argument.precision);
  }
  if (specifier.is_unsized) type = type.array_of(std::max<std::size_t>(arguments.size(), 1));

  bool fits = false;
  if (type.is_basic()) {
    fits = fits_basic(context, type, arguments, location);
  } else if (type.is_void() || context.module.has_sampler(type)) {
    context.report(rules::not_constructible, location, context.spell(type));
  } else if (specifier.defines_struct) {
    context.report(rules::misplaced_struct, location, "a constructor");
  } else if (!type.is_error()) {
    if (type.is_array()) {
      context.require(constructs::array_values, location, "an array constructor");
    }
    if (context.is_desktop()) arguments = converted_parts(context, type, arguments);
    fits = fits_aggregate(context, type, arguments, location);
  }
  if (!fits) return context.error(location);
  return context.fold_or_node(Op::construct, type,
                              type.takes_precision() ? precision : Precision::none, location,
                              arguments);
}

Type type_of_part(const ir::Module& module, Type whole, std::size_t index) {
  if (!whole.is_struct()) {
    return whole.is_array() || whole.rows() > 1 ? whole.indexed() : error_type;
  }
  const ir::List<ir::Field>& fields = module[whole.structure()].fields;
  return index < fields.size() ? fields[index].type : error_type;
}

ExprId initialiser_list(Context& context, const TypeSpecifier& specifier,
                        std::span<const ExprId> parts) {
  const Type type = specifier.type;
  if (specifier.is_array() || !type.is_basic()) return construct(context, specifier, parts);
  // A constructor would take a scalar for a vector, or components for a column.
  parts = converted_parts(context, type, parts);
  const auto fits = [&](ExprId part) { return context.module[part].type == type.indexed(); };
  if (type.is_scalar() || parts.size() != type.index_limit() || !std::ranges::all_of(parts, fits)) {
    context.report(rules::constructor_argument, specifier.location, context.spell(type), "{...}");
    return context.error(specifier.location);
  }
  return construct(context, specifier, parts);
}

}  // namespace esslc::check
