#include <array>

#include "builtins/language/functions.h"
#include "translator/front/check/advice.h"
#include "translator/front/check/compatibility.h"
#include "translator/front/check/conversions.h"
#include "translator/front/check/expressions.h"
#include "translator/front/check/functions.h"
#include "translator/ir/fold.h"
#include "translator/ir/look_up.h"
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

// Before GLSL 1.30, only a vertex shader can pick a level.
void require_old_look_up(Context& context, const FunctionRow& row, Location location) {
  if (context.is_vertex() || context.module.version >= 130 ||
      row.availability.extension != Extension::none ||
      ir::without_projection(row.builtin) != Builtin::texture_lod ||
      context.is_enabled(Extension::gpu_shader4)) {
    return;
  }
  context.require(Extension::arb_shader_texture_lod, location, row.signature.name());
}

ExprId call_builtin(Context& context, const FunctionRow& row, Type type,
                    std::span<const ExprId> arguments, Location location) {
  const Builtin builtin = row.builtin;
  if (row.availability.extension != Extension::none) {
    context.require(row.availability.extension, location, row.signature.name());
  }
  const bool has_old_name = context.is_desktop() && is_texture_function(builtin) &&
                            row.signature.name() != name_of(builtin);
  if (has_old_name) require_old_look_up(context, row, location);
  context.uses.features.insert(ir::features_of(builtin, context.module[arguments[0]].type));
  const Precision precision = result_precision(context.module, builtin, type, arguments);
  if (ir::is_foldable(builtin)) {
    return context.fold_or_node(Op::builtin, type, precision, location, arguments,
                                index_of(builtin));
  }

  const ExprId result = context.node(Op::builtin, type, precision, location, arguments,
                                     index_of(builtin) | (has_old_name ? ir::old_name_flag : 0));
  if (builtin == Builtin::modf) {
    require_assignable(context, arguments[1]);
    context.module[result].has_side_effects = true;
  } else if (const std::size_t position = offset_position(builtin); position != 0) {
    // A rectangle's texelFetchOffset has no level.
    require_texel_offset(context,
                         context.module[arguments[std::min(position, arguments.size() - 1)]]);
  } else if (builtin >= Builtin::interpolate_at_centroid &&
             builtin <= Builtin::interpolate_at_offset) {
    require_interpolant(context, builtin, arguments[0]);
  }
  return result;
}

// Gives `none` if no overload fits. The user's come first, since they hide the built-in ones.
ExprId call_with_conversions(Context& context, Identifier name, std::span<const ExprId> given,
                             std::span<Type> types) {
  ir::Module& module = context.module;
  const std::span<ExprId> arguments = module.arena.copy(given);
  const bool has_own = context.scopes.find(name.name) != nullptr;
  const FunctionId id = has_own ? find_converting_function(context, name, types) : FunctionId::none;
  if (id == FunctionId::none) {
    const BuiltinMatch match = find_converting_builtin(context, name.name, types);
    if (match.row == nullptr) return ExprId::none;
    for (std::size_t i = 0; i < types.size(); ++i) {
      arguments[i] = converted(context, given[i], types[i]);
    }
    return call_builtin(context, *match.row, match.result, arguments, name.location);
  }
  for (std::size_t i = 0; i < types.size(); ++i) {
    const ir::Variable& parameter = module[module[id].parameters[i]];
    if (parameter.storage == Storage::parameter_in) {
      arguments[i] = converted(context, given[i], parameter.type);
    } else if (parameter.type != types[i]) {
      context.leave_to_glslang(module[given[i]].location, "an `out` argument that is converted");
    }
  }
  return call_function(context, id, arguments, name.location);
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

  if (std::ranges::any_of(types, &Type::holds_integer) &&
      fits_as_floats(context, name.name, types)) {
    const auto is_integer = [&](ExprId id) { return module[id].type.holds_integer(); };
    advise_conversion(context, report, Base::floating,
                      module[*std::ranges::find_if(arguments, is_integer)]);
  } else if (notes == 0) {
    std::string forms;
    for (const FunctionRow& row : overloads_of(context, name.name)) {
      if (!is_visible(context, row) || ++notes > most_notes) continue;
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

  if (context.is_desktop()) {
    if (const ExprId result = call_with_conversions(context, name, arguments, types);
        result != ExprId::none) {
      return result;
    }
    if (symbol == nullptr && arguments.empty() && context.is_vertex() &&
        context.text(name.name) == "ftransform") {
      return fixed_transform(context, name.location);
    }
  }
  const auto is_callable = [&](const FunctionRow& row) { return is_visible(context, row); };
  if (symbol == nullptr && std::ranges::none_of(overloads_of(context, name.name), is_callable)) {
    report_undeclared(context, name, Wanted::function);
  } else if (std::ranges::none_of(types, &Type::is_error) &&
             !context.functions_with_bad_parameters.contains(name.name)) {
    report_no_match(context, name, arguments, types);
  }
  return context.error(name.location);
}

}  // namespace esslc::check
