#include "translator/front/check/functions.h"

#include <utility>
#include "translator/front/check/names.h"
#include "translator/front/check/sizes.h"

namespace esslc::check {
namespace {

std::uint64_t signature_hash(NameId name, std::span<const Type> types) {
  std::uint64_t hash = index_of(name);
  for (const Type type : types) hash = (std::rotl(hash, 23) ^ type.bits()) * 0x9E3779B97F4A7C15;
  return hash;
}

bool takes(const ir::Module& module, FunctionId id, std::span<const Type> types) {
  return std::ranges::equal(module[id].parameters, types, {},
                            [&module](VariableId parameter) { return module[parameter].type; });
}

// The browser lets ESSL 3.00 overload these built-in functions, to which extensions add overloads.
bool is_overloadable_builtin(std::string_view name) {
  constexpr std::string_view open[] = {"mix",         "texelFetch", "texture",
                                       "textureGrad", "textureLod", "textureSize"};
  return std::ranges::find(open, name) != std::end(open);
}

// GLSL lets a shader redefine a built-in function, and ESSL 1.00 overload it. 3.00 reserves the
// name.
void require_not_builtin(Context& context, Identifier name, std::span<const Type> types) {
  if (context.is_desktop()) return;
  bool is_taken = false;
  if (context.is_essl100()) {
    const FunctionRow* row = find_builtin_function(context, name.name, types).row;
    is_taken = row != nullptr && context.is_available(row->availability.extension);
  } else if (!is_overloadable_builtin(context.text(name.name))) {
    is_taken = std::ranges::any_of(overloads_of(context, name.name), [&](const FunctionRow& row) {
      return context.has(row.availability) && context.is_enabled(row.availability.extension);
    });
  }
  if (is_taken) context.report(rules::builtin_redefined, name.location, context.text(name.name));
}

Type result_type(Context& context, const FunctionHeader& header) {
  const Location location = header.result.location;
  allow_only(context, header.qualifiers, {Qualifier::precision}, "a function's result");
  // A function that returns `float[]` can be declared, but can return nothing.
  const Type type =
      header.result.is_unsized ? header.result.type.array_of(unknown_length) : header.result.type;
  if (context.is_desktop()) sized_type(context, header.result);
  if (context.module.has_sampler(type)) {
    context.report(rules::misplaced_sampler, location, "a function's result");
  }
  if (context.module.has_array(type)) {
    context.require(constructs::array_values, location,
                    "returning an array, or a struct that holds one,");
  }
  return type;
}

void require_agreement(Context& context, const ir::Function& earlier, const ir::Function& later) {
  const ir::Module& module = context.module;
  const auto qualifiers_of = [&module](VariableId id) {
    return std::pair(module[id].storage, module[id].is_const);
  };
  std::string difference;
  if (earlier.return_type != later.return_type) {
    if (earlier.return_type.is_error() || later.return_type.is_error()) return;
    difference = fmt::format("the result `{}`", context.spell(earlier.return_type));
  } else if (!std::ranges::equal(earlier.parameters, later.parameters, {}, qualifiers_of,
                                 qualifiers_of)) {
    difference = "other qualifiers on its parameters";
  } else {
    return;
  }
  context
      .report(rules::conflicting_declaration, later.location, context.text(later.name), difference)
      .note(earlier.location, "the earlier declaration");
}

ir::Function as_written(Context& context, const FunctionHeader& header) {
  return {
      .name = header.name.name,
      .location = header.name.location,
      .return_type = result_type(context, header),
      .return_precision = resolve_precision(context, header.qualifiers.precision, header.result),
      .parameters = context.module.arena.copy(header.parameters),
  };
}

FunctionId find_or_add(Context& context, const ir::Function& written) {
  ir::Module& module = context.module;
  const Identifier name{written.name, written.location};
  std::vector<Type>& types = context.scratch_types;
  types.clear();
  for (const VariableId parameter : written.parameters) types.push_back(module[parameter].type);

  if (const FunctionId id = find_function(context, name.name, types); id != FunctionId::none) {
    require_agreement(context, module[id], written);
    return id;
  }
  require_not_builtin(context, name, types);
  if (context.text(name.name) == "main" && (!written.return_type.is_void() || !types.empty())) {
    context.report(rules::main_signature, name.location);
  }
  const FunctionId id = module.functions.add(written);
  if (const Symbol* symbol = context.scopes.find(name.name);
      symbol != nullptr && symbol->kind == Symbol::Kind::function) {
    context.overloads.add(signature_hash(name.name, types), id);
    if (context.is_desktop()) {
      const FunctionId second = std::exchange(context.next_overload(symbol->function()), id);
      context.next_overload(id) = second;
    }
  } else {
    declare(context, {Symbol::Kind::function, name.name, name.location, index_of(id)});
  }
  if (std::ranges::any_of(types, &Type::is_error)) {
    context.functions_with_bad_parameters.insert(name.name);
  }
  return id;
}

}  // namespace

FunctionId find_function(const Context& context, NameId name, std::span<const Type> types) {
  const Symbol* symbol = context.scopes.find(name);
  if (symbol == nullptr || symbol->kind != Symbol::Kind::function) return FunctionId::none;
  if (takes(context.module, symbol->function(), types)) return symbol->function();
  const auto fits = [&](FunctionId id) {
    return context.module[id].name == name && takes(context.module, id, types);
  };
  return context.overloads.find(signature_hash(name, types), fits).value_or(FunctionId::none);
}

Overloads overloads_of(const Context& context, NameId name) {
  const std::uint8_t number = context.module.names()[name].builtin_function;
  return number == 0 ? Overloads() : builtin_functions()[number - 1];
}

BuiltinMatch find_builtin_function(const Context& context, NameId name,
                                   std::span<const Type> types) {
  for (const FunctionRow& row : overloads_of(context, name)) {
    if (row.signature.parameter_count() != types.size() || !is_visible(context, row)) continue;
    if (const Type result = row.signature.result_for(types); !result.is_error()) {
      return {&row, result};
    }
  }
  return {};
}

Storage parameter_storage(Context& context, const Qualifiers& qualifiers) {
  Storage storage = Storage::parameter_in;
  if (qualifiers.storage == Keyword::out) storage = Storage::parameter_out;
  if (qualifiers.storage == Keyword::inout) storage = Storage::parameter_inout;
  const bool is_written = storage != Storage::parameter_in;

  QualifierSet allowed{Qualifier::precision};
  if (is_written || qualifiers.storage == Keyword::in) allowed.insert(Qualifier::storage);
  if (!is_written) allowed.insert(Qualifier::constant);
  allow_only(context, qualifiers, allowed, is_written ? "an `out` parameter" : "a parameter");

  return storage;
}

VariableId make_parameter(Context& context, const Qualifiers& qualifiers,
                          const TypeSpecifier& specifier, Identifier name) {
  const Storage storage = parameter_storage(context, qualifiers);
  Type type = sized_type(context, specifier);
  if (type.is_void()) {
    context.report(rules::void_variable, specifier.location, "a parameter");
    type = error_type;
  }
  if (storage != Storage::parameter_in && type.holds_sampler()) {
    context.report(rules::misplaced_sampler, specifier.location, "an `out` parameter");
  }
  if (specifier.defines_struct) {
    context.report(rules::misplaced_struct, specifier.location, "a parameter");
  }
  if (name.name != NameId::none) require_unreserved(context, name);
  return context.module.variables.add(
      {.name = name.name,
       .location = name.location,
       .type = type,
       .storage = storage,
       .precision = resolve_precision(context, qualifiers.precision, specifier),
       .is_const = qualifiers.has(Qualifier::constant)});
}

void declare_prototype(Context& context, const FunctionHeader& header) {
  const Identifier name = header.name;
  if (!context.is_global_scope() && !context.has(constructs::local_prototypes)) {
    context.report(rules::global_only, name.location, "a prototype");
  }
  const FunctionId id = find_or_add(context, as_written(context, header));
  if (context.prototyped.size() <= index_of(id)) context.prototyped.resize(index_of(id) + 1);
  if (!context.prototyped[index_of(id)]) {
    context.prototyped[index_of(id)] = true;
    if (context.module[id].body == StmtId::none) {
      context.module.declarations.push_back(ir::Declaration::prototype_of(id));
    }
  } else if (context.is_essl100()) {
    context.report(rules::repeated_prototype, name.location, context.text(name.name));
  }
}

FunctionId declare_definition(Context& context, const FunctionHeader& header) {
  ir::Module& module = context.module;
  const ir::Function written = as_written(context, header);
  const FunctionId id = find_or_add(context, written);
  if (header.parameters.size() > max_parameters) {
    context.report(rules::count_limit, written.location, max_parameters, "parameters");
  }
  if (module[id].body != StmtId::none) {
    context.report(rules::redefinition, written.location, context.text(written.name))
        .note(module[id].location, "the earlier definition");
    return module.functions.add(written);
  }
  module[id] = written;
  return id;
}

void enter_function(Context& context, FunctionId id) {
  context.function = id;
  context.has_returned = false;
  context.uses.clear();
  for (const VariableId parameter : context.module[id].parameters) {
    const ir::Variable& variable = context.module[parameter];
    require_size(context, variable);
    if (variable.name != NameId::none) {
      bind(context,
           {Symbol::Kind::variable, variable.name, variable.location, index_of(parameter)});
    }
  }
}

void leave_function(Context& context, StmtId body) {
  ir::Module& module = context.module;
  const FunctionId id = context.function;
  ir::Function& function = module[id];
  if (!context.has_returned && !function.return_type.is_void() &&
      !function.return_type.is_error()) {
    context.report(rules::missing_return, function.location, context.text(function.name));
  }
  // An `out` argument is written even if the body never touches the parameter.
  const auto is_written = [&module](VariableId parameter) {
    return module[parameter].storage != Storage::parameter_in;
  };
  function.has_side_effects =
      context.uses.has_side_effects || std::ranges::any_of(function.parameters, is_written);
  function.body = body;
  function.callees = module.arena.copy(std::span(context.uses.callees));
  function.globals = module.arena.copy(std::span(context.uses.globals));
  function.features = context.uses.features;
  if (context.text(function.name) == "main") module.main = id;
  module.declarations.push_back(ir::Declaration::of(id));
  context.uses.clear();
  context.function = FunctionId::none;
}

}  // namespace esslc::check
