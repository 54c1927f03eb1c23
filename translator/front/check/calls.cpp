#include <array>

#include "builtins/language/functions.h"
#include "translator/front/check/advice.h"
#include "translator/front/check/expressions.h"
#include "translator/front/check/functions.h"
#include "translator/ir/fold.h"
#include "translator/ir/uses.h"

namespace esslc::check {
namespace {

ExprId call_function(Context& context, FunctionId id, std::span<const ExprId> arguments,
                     Location location) {
  ir::Module& module = context.module;
  const ir::Function& callee = module[id];
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (module[callee.parameters[i]].storage != Storage::parameter_in) {
      require_assignable(context, arguments[i]);
    }
  }
  context.note_call(id);
  // The browser takes `void[2] f()` for `void f()`.
  const Type type = callee.return_type.is_void() ? void_type : callee.return_type;
  const ExprId result =
      context.node(Op::call, type, callee.return_precision, location, arguments, index_of(id));
  module[result].has_side_effects |= callee.has_side_effects;
  return result;
}

// Where the texel offset stands among the arguments, or 0 if there is none.
std::size_t offset_position(Builtin builtin) {
  switch (builtin) {
    case Builtin::texture_offset:
    case Builtin::texture_proj_offset: return 2;
    case Builtin::texel_fetch_offset:
    case Builtin::texture_lod_offset:
    case Builtin::texture_proj_lod_offset: return 3;
    case Builtin::texture_grad_offset:
    case Builtin::texture_proj_grad_offset: return 4;
    default: return 0;
  }
}

void require_texel_offset(Context& context, const Expr& offset) {
  if (!offset.is_constant) {
    context.report(rules::not_constant, offset.location, "a texel offset");
    return;
  }
  const int low = context.module.limits.min_program_texel_offset;
  const int high = context.module.limits.max_program_texel_offset;
  const auto is_outside = [=](ir::Scalar value) {
    return value.as_int() < low || value.as_int() > high;
  };
  if (std::ranges::any_of(context.module.values_of(offset), is_outside)) {
    context.report(rules::texel_offset_range, offset.location, low, high);
  }
}

void require_interpolant(Context& context, Builtin builtin, ExprId argument) {
  const ir::Module& module = context.module;
  const Expr* expr = &module[argument];
  while (expr->op == Op::index) expr = &module[expr->operand(0)];
  if (expr->op != Op::variable || module[expr->variable()].storage != Storage::input ||
      module[expr->variable()].builtin != BuiltinVariable::none) {
    context.report(rules::not_an_interpolant, module[argument].location, name_of(builtin));
  }
}

Precision result_precision(const ir::Module& module, Builtin builtin, Type type,
                           std::span<const ExprId> arguments) {
  if (!type.takes_precision()) return Precision::none;
  if (builtin == Builtin::unpack_half_2x16) return Precision::medium;
  if (builtin == Builtin::texture_size ||
      (builtin >= Builtin::float_bits_to_int && builtin <= Builtin::pack_half_2x16)) {
    return Precision::high;
  }
  // Only the interpolant or the sampler counts.
  if (builtin >= Builtin::interpolate_at_centroid) arguments = arguments.first(1);
  Precision precision = Precision::none;
  for (const ExprId argument : arguments) {
    precision = highest(precision, module[argument].precision);
  }
  return precision;
}

ExprId call_builtin(Context& context, const FunctionRow& row, Type type,
                    std::span<const ExprId> arguments, Location location) {
  const Builtin builtin = row.builtin;
  if (row.availability.extension != Extension::none) {
    context.require(row.availability.extension, location, row.signature.name());
  }
  context.uses.features.insert(ir::features_of(builtin, context.module[arguments[0]].type));
  const Precision precision = result_precision(context.module, builtin, type, arguments);
  if (ir::is_foldable(builtin)) {
    return context.fold_or_node(Op::builtin, type, precision, location, arguments,
                                index_of(builtin));
  }

  const ExprId result =
      context.node(Op::builtin, type, precision, location, arguments, index_of(builtin));
  if (builtin == Builtin::modf) {
    require_assignable(context, arguments[1]);
    context.module[result].has_side_effects = true;
  } else if (const std::size_t position = offset_position(builtin); position != 0) {
    require_texel_offset(context, context.module[arguments[position]]);
  } else if (builtin >= Builtin::interpolate_at_centroid &&
             builtin <= Builtin::interpolate_at_offset) {
    require_interpolant(context, builtin, arguments[0]);
  }
  return result;
}

std::string list_types(const Context& context, std::span<const Type> types) {
  constexpr std::size_t most_shown = 12;
  std::string list;
  for (std::size_t i = 0; i < std::min(types.size(), most_shown); ++i) {
    list += (i == 0 ? "" : ", ") + context.spell(types[i]);
  }
  return types.size() > most_shown ? list + ", ..." : list;
}

// Whether the call would fit if its integers were floats.
bool fits_as_floats(const Context& context, NameId name, std::span<const Type> types) {
  std::vector<Type> floats(types.begin(), types.end());
  for (Type& type : floats) {
    if (type.is_basic() && type.holds_integer()) type = type.with_base(Base::floating);
  }
  return find_function(context, name, floats) != FunctionId::none ||
         find_builtin_function(context, name, floats).row != nullptr;
}

[[gnu::cold]] void report_no_match(Context& context, Identifier name,
                                   std::span<const ExprId> arguments, std::span<const Type> types) {
  constexpr int most_notes = 4;
  const ir::Module& module = context.module;
  const Diagnostics::Report report =
      context.report(rules::no_matching_function, name.location, context.text(name.name),
                     list_types(context, types));
  int notes = 0;
  for (const FunctionId id : module.functions.ids()) {
    if (module[id].name != name.name || ++notes > most_notes) continue;
    std::vector<Type> taken;
    for (const VariableId parameter : module[id].parameters) {
      taken.push_back(module[parameter].type);
    }
    report.note(module[id].location,
                fmt::format("this one takes ({})", list_types(context, taken)));
  }

  if (fits_as_floats(context, name.name, types)) {
    const auto is_integer = [&](ExprId id) { return module[id].type.holds_integer(); };
    advise_conversion(context, report, Base::floating,
                      module[*std::ranges::find_if(arguments, is_integer)]);
  } else if (notes == 0) {
    std::string forms;
    for (const FunctionRow& row : overloads_of(context, name.name)) {
      if (!context.has(row.availability) || ++notes > most_notes) continue;
      forms += fmt::format("{}`{}`", notes == 1 ? "there is " : ", ", row.signature.text());
    }
    report.help(notes > most_notes ? forms + ", and more" : forms);
  }
}

}  // namespace

ExprId call(Context& context, Identifier name, std::span<const ExprId> arguments) {
  const Symbol* symbol = context.scopes.find(name.name);
  if (symbol != nullptr && symbol->kind != Symbol::Kind::function) {
    if (symbol->kind != Symbol::Kind::reported) {
      context.report(rules::not_a_function, name.location, context.text(name.name))
          .note(symbol->location, "it is declared here");
    }
    return context.error(name.location);
  }

  std::vector<Type>& types = context.scratch_types;
  types.clear();
  for (const ExprId argument : arguments) types.push_back(context.module[argument].type);
  if (symbol != nullptr) {
    if (const FunctionId id = find_function(context, name.name, types); id != FunctionId::none) {
      return call_function(context, id, arguments, name.location);
    }
  }
  if (const BuiltinMatch match = find_builtin_function(context, name.name, types);
      match.row != nullptr) {
    const ExprId result = call_builtin(context, *match.row, match.result, arguments, name.location);
    context.hazards.note_call(match.row->builtin, {result, context.function}, context.tree_depth);
    return result;
  }

  const auto is_callable = [&](const FunctionRow& row) { return context.has(row.availability); };
  if (symbol == nullptr && std::ranges::none_of(overloads_of(context, name.name), is_callable)) {
    report_undeclared(context, name, Wanted::function);
  } else if (std::ranges::none_of(types, &Type::is_error) &&
             !context.functions_with_bad_parameters.contains(name.name)) {
    report_no_match(context, name, arguments, types);
  }
  return context.error(name.location);
}

}  // namespace esslc::check
