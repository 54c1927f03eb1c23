#include "translator/front/check/compatibility.h"

#include <algorithm>
#include <vector>

#include "translator/base/characters.h"
#include "translator/front/check/declarations.h"
#include "translator/front/check/names.h"
#include "translator/front/check/sizes.h"
#include "translator/front/check/unsized_arrays.h"
#include "translator/rules/language.h"

namespace esslc::check {
namespace {

StructId define_builtin_struct(Context& context, BuiltinStruct which) {
  ir::Module& module = context.module;
  NameTable& names = module.names();
  std::vector<ir::Field> fields;
  for (std::string_view words = fields_of(which); !words.empty();) {
    const Type type = keyword_table::rows[names[names.find(take_word(words))].keyword].type;
    fields.push_back({context.intern(take_word(words)), Location::none, type, Precision::high});
  }
  const std::string_view name =
      std::ranges::find(keyword_table::rows, type_of(which), &KeywordRow::type)->text;
  const StructId id = module.structs.add(
      {.name = context.intern(name), .fields = module.arena.copy(std::span(fields))});
  measure_struct(context, id);
  return id;
}

}  // namespace

Type resolve_builtin_type(Context& context, Type type) {
  if (!type.holds_struct()) return type;
  Type& known = context.builtin_structs[index_of(type.structure())];
  if (known.is_error()) {
    known = Type::of(define_builtin_struct(context, static_cast<BuiltinStruct>(type.structure())));
  }
  return known.array_of(type.length());
}

VariableId fixed_function_variable(Context& context, const VariableRow& row,
                                   Identifier identifier) {
  ir::Module& module = context.module;
  for (const VariableId id : module.fixed_function) {
    if (module[id].name == identifier.name) return id;
  }
  const Type type = resolve_builtin_type(context, row.type);
  const VariableId id =
      module.variables.add({.name = identifier.name,
                            .location = identifier.location,
                            .type = type,
                            .storage = storage_of(context, row.access),
                            .precision = type.takes_precision() ? Precision::high : Precision::none,
                            .builtin = BuiltinVariable::fixed_function});
  if (type.length() == unknown_length) context.needed_lengths[id] = 0;
  module.fixed_function.push_back(id);
  return id;
}

// The call reads like an input. What it stands for is noted as used too, for a target without it.
ExprId fixed_transform(Context& context, Location location) {
  context.require(Extension::compatibility, location, "ftransform");
  NameTable& names = context.module.names();
  for (const std::string_view operand : {"gl_ModelViewProjectionMatrix", "gl_Vertex"}) {
    const Identifier name{names.find(operand), location};
    use_variable(context,
                 fixed_function_variable(context, *find_builtin_variable(context, name.name), name),
                 location);
  }
  const VariableRow row{.access = Access::in, .type = Type::vector(Base::floating, 4)};
  return use_variable(
      context,
      fixed_function_variable(context, row, {context.intern(fixed_transform_name), location}),
      location);
}

void redeclare_fixed_function(Context& context, const VariableRow& row,
                              const ir::Variable& written) {
  context.require(Extension::compatibility, written.location, row.name);
  const VariableId id = fixed_function_variable(context, row, {written.name, written.location});
  ir::Variable& variable = context.module[id];
  const bool is_colour = row.name.ends_with("Color") && context.module.version >= 130 &&
                         written.type == variable.type && written.storage == variable.storage &&
                         is_varying(context, written.storage);
  if (!is_colour && !redeclare_array(context, id, written)) {
    context.report(rules::builtin_redeclaration, written.location, row.name,
                   row.type.length() == unknown_length
                       ? "once, as an array of `vec4` varyings"
                       : "from GLSL 1.30 on, if it is a varying colour");
  }
  variable.interpolation = written.interpolation;
  variable.sampling = written.sampling;
  variable.is_invariant |= written.is_invariant;
}

}  // namespace esslc::check
