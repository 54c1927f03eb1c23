#include "translator/front/check/names.h"

#include "builtins/language/functions.h"
#include "builtins/language/keywords.h"
#include "translator/front/check/advice.h"

namespace esslc::check {
namespace {

Type depth_range_type(ir::Module& module) {
  const std::span<ir::Field> fields = module.arena.allocate<ir::Field>(3);
  std::size_t count = 0;
  for (const std::string_view name : {"near", "far", "diff"}) {
    fields[count++] = {module.names().intern(name), Location::none, float_type, Precision::high};
  }
  return Type::of(module.structs.add({.name = module.names().intern("gl_DepthRangeParameters"),
                                      .fields = fields,
                                      .scalar_count = 3}));
}

Storage storage_of(const Context& context, Access access) {
  if (access == Access::uniform) return Storage::uniform;
  const bool is_output =
      access == Access::out || (access == Access::varying && context.is_vertex());
  return is_output ? Storage::output : Storage::input;
}

ExprId use(Context& context, VariableId id, Location location) {
  ir::Variable& variable = context.module[id];
  variable.is_used = true;
  if (variable.is_global()) context.note_use(id);
  return context.module.add_reference(id, location);
}

ExprId reference_builtin(Context& context, const VariableRow& row, Identifier identifier) {
  ir::Module& module = context.module;
  context.require(row.availability.extension, identifier.location, row.name);
  if (row.access == Access::constant) {
    return module.add_scalar(int_type, ir::Scalar::of(module.limits.*row.limit),
                             identifier.location);
  }
  const ExprId id = use(context, builtin_variable(context, row, identifier), identifier.location);
  if (row.access == Access::varying && !context.redeclared.contains(row.builtin)) {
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
  for (std::size_t row = 1; row < table::reserved_always_row; ++row) {
    add_keyword(table::rows[row].text, row);
  }
  for (const auto word : table::reserved_always) add_keyword(word, table::reserved_always_row);
  for (const auto word : table::reserved_in_100) add_keyword(word, table::reserved_in_100_row);
  for (const auto word : table::reserved_in_300) add_keyword(word, table::reserved_in_300_row);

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

void require_unreserved(Context& context, Identifier identifier) {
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

void declare(Context& context, const Symbol& symbol) {
  require_unreserved(context, {symbol.name, symbol.location});
  bind(context, symbol);
}

void bind(Context& context, const Symbol& symbol) {
  const Symbol* earlier = context.scopes.find_in_innermost(symbol.name);
  if (earlier != nullptr && earlier->kind != Symbol::Kind::reported) {
    context.report(rules::redefinition, symbol.location, context.text(symbol.name))
        .note(earlier->location, "the earlier definition");
  }
  context.scopes.add(symbol);
}

const VariableRow* find_builtin_variable(const Context& context, NameId name) {
  const Name& entry = context.module.names()[name];
  if (entry.builtin_variable == 0) return nullptr;
  for (const VariableRow& row : variable_rows().subspan(entry.builtin_variable - 1)) {
    if (row.name != entry.text()) break;
    if (context.has(row.availability)) return &row;
  }
  return nullptr;
}

VariableId builtin_variable(Context& context, const VariableRow& row, Identifier identifier) {
  ir::Module& module = context.module;
  VariableId& id = module.builtins[index_of(row.builtin)];
  if (id != VariableId::none) return id;

  Type type = row.builtin == BuiltinVariable::depth_range ? depth_range_type(module) : row.type;
  if (row.limit != nullptr) type = type.array_of(std::max(module.limits.*row.limit, 1));
  if (row.builtin == BuiltinVariable::frag_data && module.profile == Profile::webgl2) {
    type = type.array_of(1);
  }
  id = module.variables.add({.name = identifier.name,
                             .location = identifier.location,
                             .type = type,
                             .storage = storage_of(context, row.access),
                             .precision = row.precision,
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

  if (symbol->kind == Symbol::Kind::variable) return use(context, symbol->variable(), location);
  if (symbol->kind == Symbol::Kind::block_member) {
    const ExprId block = use(context, symbol->variable(), location);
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
