#include "translator/front/check/names.h"

#include "builtins/language/functions.h"
#include "builtins/language/keywords.h"
#include "translator/base/characters.h"
#include "translator/front/check/advice.h"
#include "translator/front/check/compatibility.h"

namespace esslc::check {
namespace {

ExprId reference_builtin(Context& context, const VariableRow& row, Identifier identifier) {
  ir::Module& module = context.module;
  context.require(row.availability.extension, identifier.location, row.name);
  if (row.access == Access::constant) {
    const int limit = row.limit == nullptr ? 1 : module.limits.*row.limit;
    return module.add_scalar(int_type,
                             ir::Scalar::of(static_cast<std::uint32_t>(limit) * row.factor),
                             identifier.location);
  }
  const ExprId id =
      use_variable(context, builtin_variable(context, row, identifier), identifier.location);
  if (row.access == Access::varying && row.builtin != BuiltinVariable::fixed_function &&
      !context.redeclared.contains(row.builtin)) {
    context.unsized_uses.push_back({id});
  }
  return id;
}

}  // namespace

void add_language_names(NameTable& names) {
  namespace table = keyword_table;
  const auto add_keyword = [&names](std::string_view text, std::size_t row) {
    names[names.intern(text)].keyword = static_cast<std::uint8_t>(row);
  };
  for (std::size_t row = 1; row < table::first_reserved_row; ++row) {
    add_keyword(table::rows[row].text, row);
  }
  for (std::size_t list = 0; list < std::size(table::reserved_words); ++list) {
    for (std::string_view words = table::reserved_words[list]; !words.empty();) {
      add_keyword(take_word(words), table::first_reserved_row + list);
    }
  }

  std::uint8_t count = 0;
  for (const Overloads overloads : builtin_functions()) {
    names[names.intern(overloads[0].signature.name())].builtin_function = ++count;
  }
  count = 0;
  for (const VariableRow& row : variable_rows()) {
    std::uint8_t& first_row = names[names.intern(row.name)].builtin_variable;
    ++count;
    if (first_row == 0) first_row = count;
  }
}

void refuse_if_reserved(Context& context, Identifier identifier) {
  const std::string_view name = context.text(identifier.name);
  const Location location = identifier.location;
  if (name.starts_with("gl_")) {
    context.report(rules::reserved_name, location, name, "start with `gl_`");
  } else if (context.is_webgl() && (name.starts_with("webgl_") || name.starts_with("_webgl_"))) {
    context.report_webgl(rules::reserved_name, location, name, "start with `webgl_` or `_webgl_`");
  } else if (context.is_webgl() && name.find("__") != std::string_view::npos) {
    context.report_webgl(rules::reserved_name, location, name, "contain `__`");
  }
}

void report_redefinition(Context& context, Identifier identifier, const Symbol& earlier) {
  context.report(rules::redefinition, identifier.location, context.text(identifier.name))
      .note(earlier.location, "the earlier definition");
}

const VariableRow* find_builtin_variable(const Context& context, NameId name) {
  const Name& entry = context.module.names()[name];
  if (entry.builtin_variable == 0) return nullptr;
  const VariableRow* found = nullptr;
  for (const VariableRow& row : variable_rows().subspan(entry.builtin_variable - 1)) {
    if (row.name != entry.text()) break;
    if (!context.has(row.availability)) continue;
    if (context.is_enabled(row.availability.extension)) return &row;
    found = &row;
  }
  return found;
}

Storage storage_of(const Context& context, Access access) {
  if (access == Access::uniform) return Storage::uniform;
  const bool is_output =
      access == Access::out || (access == Access::varying && context.is_vertex());
  return is_output ? Storage::output : Storage::input;
}

VariableId builtin_variable(Context& context, const VariableRow& row, Identifier identifier) {
  ir::Module& module = context.module;
  if (row.builtin == BuiltinVariable::fixed_function) {
    return fixed_function_variable(context, row, identifier);
  }
  VariableId& id = module.builtins[index_of(row.builtin)];
  if (id != VariableId::none) return id;

  Type type = resolve_builtin_type(context, row.type);
  if (row.limit != nullptr) type = type.array_of(std::max(module.limits.*row.limit, 1));
  if (row.builtin == BuiltinVariable::frag_data && module.profile == Profile::webgl2) {
    type = type.array_of(1);
  }
  id = module.variables.add({.name = identifier.name,
                             .location = identifier.location,
                             .type = type,
                             .storage = storage_of(context, row.access),
                             .precision = context.is_desktop() && type.takes_precision()
                                              ? Precision::high
                                              : row.precision,
                             .builtin = row.builtin});
  return id;
}

ExprId reference(Context& context, Identifier identifier) {
  const Location location = identifier.location;
  const Symbol* symbol = context.scopes.find(identifier.name);
  if (symbol == nullptr) {
    if (const VariableRow* row = find_builtin_variable(context, identifier.name)) {
      return reference_builtin(context, *row, identifier);
    }
    report_undeclared(context, identifier, Wanted::variable);
    return context.error(location);
  }

  if (symbol->kind == Symbol::Kind::variable) {
    return use_variable(context, symbol->variable(), location);
  }
  if (symbol->kind == Symbol::Kind::block_member) {
    const ExprId block = use_variable(context, symbol->variable(), location);
    const StructId members = context.module[block].type.structure();
    const ir::Field& field = context.module[members].fields[symbol->field_index];
    return context.node(Op::field, field.type, field.precision, location, {&block, 1},
                        symbol->field_index);
  }
  if (symbol->kind != Symbol::Kind::reported) {
    context.report(rules::not_a_variable, location, context.text(identifier.name))
        .note(symbol->location, "it is declared here");
  }
  return context.error(location);
}

}  // namespace esslc::check
