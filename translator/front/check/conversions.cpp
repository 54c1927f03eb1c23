#include "translator/front/check/conversions.h"

#include <algorithm>
#include <array>

#include "translator/front/check/advice.h"
#include "translator/rules/language.h"

namespace esslc::check {
namespace {

// An `out` argument is converted on its way back, so an `inout` one cannot be.
bool takes_converted(const Context& context, const ir::Function& function,
                     std::span<const Type> types) {
  return std::ranges::equal(function.parameters, types, [&](VariableId id, Type argument) {
    const ir::Variable& parameter = context.module[id];
    if (parameter.type == argument) return true;
    if (parameter.storage == Storage::parameter_out) {
      return converts(context, parameter.type, argument);
    }
    return parameter.storage == Storage::parameter_in &&
           converts(context, argument, parameter.type);
  });
}

}  // namespace

bool converts(const Context& context, Type from, Type to) {
  return context.has(constructs::implicit_conversions) && from.is_basic() && from.holds_integer() &&
         to == from.with_base(Base::floating);
}

ExprId converted(Context& context, ExprId value, Type wanted) {
  const Expr& expr = context.module[value];
  const bool is_inner_array = wanted.is_struct() &&
                              context.module[wanted.structure()].is_inner_array &&
                              context.module[wanted.structure()].fields[0].type == expr.type;
  if (!is_inner_array && !converts(context, expr.type, wanted)) return value;
  return context.fold_or_node(Op::construct, wanted,
                              is_inner_array ? Precision::none : expr.precision, expr.location,
                              {&value, 1});
}

ExprId converted_beside(Context& context, ExprId value, Type other) {
  if (other.base() != Base::floating) return value;
  return converted(context, value, context.module[value].type.with_base(Base::floating));
}

FunctionId find_converting_function(Context& context, Identifier name,
                                    std::span<const Type> types) {
  const ir::Module& module = context.module;
  FunctionId found = FunctionId::none;
  for (FunctionId id = context.scopes.find(name.name)->function(); id != FunctionId::none;
       id = context.next_overload(id)) {
    // A shader could otherwise make each of many calls try each of many overloads.
    context.spend_folding(types.size(), name.location);
    if (!takes_converted(context, module[id], types)) continue;
    if (found != FunctionId::none) {
      context
          .report(rules::ambiguous_call, name.location, context.text(name.name),
                  list_types(context, types))
          .note(module[found].location, "this one does")
          .note(module[id].location, "and so does this one");
      break;
    }
    found = id;
  }
  return found;
}

// Of the overloads of one built-in function, only one has floats in any given shape.
BuiltinMatch find_converting_builtin(const Context& context, NameId name, std::span<Type> types) {
  for (const FunctionRow& row : overloads_of(context, name)) {
    if (row.signature.parameter_count() != types.size() || !context.has(row.availability)) continue;
    if (!context.is_enabled(row.availability.extension)) continue;
    std::array<Type, Signature::most_parameters> wanted;
    for (std::size_t i = 0; i < types.size(); ++i) {
      const Type as_floats = types[i].with_base(Base::floating);
      const bool is_written = row.builtin == Builtin::modf && i == 1;
      const bool is_converted = row.signature.base_of_parameter(i) == Base::floating &&
                                !is_written && converts(context, types[i], as_floats);
      wanted[i] = is_converted ? as_floats : types[i];
    }
    const Type result = row.signature.result_for(std::span(wanted).first(types.size()));
    if (result.is_error()) continue;
    std::copy_n(wanted.begin(), types.size(), types.begin());
    return {&row, result};
  }
  return {};
}

}  // namespace esslc::check
