#include "translator/front/check/structs.h"

#include "translator/front/check/names.h"
#include "translator/front/check/sizes.h"
#include "translator/front/check/varying_blocks.h"

namespace esslc::check {
namespace {

using enum Qualifier;

constexpr std::size_t most_fields_searched = 16;

std::uint64_t field_key(StructId id, NameId name) {
  return std::uint64_t{index_of(id)} << 32 | index_of(name);
}

// The browser lets any struct have the fields of later versions' gl_PerVertex.
bool is_per_vertex_name(std::string_view name) {
  return name == "gl_Position" || name == "gl_PointSize" || name == "gl_ClipDistance" ||
         name == "gl_CullDistance";
}

bool is_row_major(const Qualifiers& qualifiers, bool inherited) {
  return qualifiers.has(matrix_order) ? qualifiers.is_row_major : inherited;
}

void declare_fields(Context& context, StructId id) {
  const std::span<const ir::Field> fields = context.module[id].fields;
  for (std::uint32_t index = 0; index < fields.size(); ++index) {
    const ir::Field& field = fields[index];
    if (context.is_desktop() || !is_per_vertex_name(context.text(field.name))) {
      require_unreserved(context, {field.name, field.location});
    }
    if (const std::uint32_t first = find_field(context, id, field.name).value_or(index);
        first != index) {
      context.report(rules::redefinition, field.location, context.text(field.name))
          .note(fields[first].location, "the earlier definition");
    } else if (fields.size() > most_fields_searched) {
      context.field_indices.add(field_key(id, field.name), index);
    }
  }
}

void note_contents(const ir::Module& module, ir::Struct& added) {
  for (const ir::Field& field : added.fields) {
    added.has_sampler |= module.has_sampler(field.type);
    added.has_array |= module.has_array(field.type);
    if (!field.type.holds_struct()) continue;
    added.has_inner_array |= module[field.type.structure()].has_inner_array;
    added.nesting =
        std::max<std::uint8_t>(added.nesting, module[field.type.structure()].nesting + 1);
  }
}

void require_nesting(Context& context, const ir::Struct& added) {
  const Location location = added.location;
  if (added.nesting > max_struct_nesting) {
    context.diagnostics.abandon(rules::nesting_limit, location, "structs", max_struct_nesting);
  }
  // Report only the innermost struct that is too deep, and not each struct that contains it.
  if (context.is_webgl() && added.nesting == max_webgl_struct_nesting + 1) {
    context.report_webgl(rules::nesting_limit, location, "structs", max_webgl_struct_nesting);
  }
}

// Adds a struct, or the members of a block, without declaring its name.
StructId define_struct(Context& context, Identifier name, std::span<const ir::Field> fields) {
  ir::Module& module = context.module;
  if (module.structs.id_limit() > max_structs) {
    context.diagnostics.abandon(rules::count_limit, name.location, max_structs,
                                "structs and blocks");
  }
  if (fields.size() > max_fields) {
    context.diagnostics.abandon(rules::count_limit, name.location, max_fields,
                                "fields in one struct");
  }
  const StructId id = module.structs.add({.name = name.name,
                                          .location = name.location,
                                          .fields = module.arena.copy(fields),
                                          .is_local = !context.is_global_scope()});
  declare_fields(context, id);
  measure_struct(context, id);
  note_contents(module, module[id]);
  require_nesting(context, module[id]);
  return id;
}

}  // namespace

std::optional<std::uint32_t> find_field(const Context& context, StructId id, NameId name) {
  const std::span<const ir::Field> fields = context.module[id].fields;
  if (fields.size() > most_fields_searched) return context.field_indices.find(field_key(id, name));
  const auto found = std::ranges::find(fields, name, &ir::Field::name);
  return found == fields.end() ? std::nullopt
                               : std::optional<std::uint32_t>(found - fields.begin());
}

ir::Field make_field(Context& context, const Qualifiers* block, const Qualifiers& qualifiers,
                     const TypeSpecifier& specifier, Identifier name) {
  const bool is_varying_member = block != nullptr && is_block_of_varyings(context, *block);
  ir::Field field{name.name, name.location,
                  is_varying_member ? specifier.type : sized_type(context, specifier),
                  resolve_precision(context, qualifiers.precision, specifier)};
  if (field.type.is_void()) {
    context.report(rules::void_variable, name.location, "a field");
    field.type = error_type;
  }
  if (specifier.defines_struct && !context.has(constructs::nested_struct_definitions)) {
    context.report(rules::misplaced_struct, specifier.location, "another");
  }
  if (block == nullptr) {
    allow_only(context, qualifiers, {precision}, "a struct's field");
    return field;
  }

  if (is_varying_member) return make_varying_member(context, *block, qualifiers, specifier, field);
  // The browser ignores a location here.
  QualifierSet allowed{precision, layout, matrix_order, location, view_count};
  if (context.is_desktop()) allowed.erase(location);
  if (qualifiers.storage == Keyword::uniform) allowed.insert(storage);
  allow_only(context, qualifiers, allowed, "a block's member");
  if (context.module.has_sampler(field.type)) {
    context.report(rules::misplaced_sampler, name.location, "a block's member");
  }
  field.is_row_major = is_row_major(qualifiers, is_row_major(*block, context.is_row_major_default));
  return field;
}

Type declare_struct(Context& context, Identifier name, std::span<const ir::Field> fields) {
  const StructId id = define_struct(context, name, fields);
  if (name.name != NameId::none) {
    declare(context, {Symbol::Kind::structure, name.name, name.location, index_of(id)});
  }
  context.module.declarations.push_back(ir::Declaration::of(id));
  return Type::of(id);
}

Type define_block(Context& context, const Qualifiers& qualifiers, Identifier name,
                  std::span<const ir::Field> fields) {
  if (is_block_of_varyings(context, qualifiers)) {
    check_varying_block(context, qualifiers, name);
    if (context.text(name.name) == "gl_PerVertex") return redeclare_per_vertex(context, fields);
  } else {
    context.require(constructs::uniform_blocks, name.location, "a uniform block");
  }
  if (!context.is_global_scope()) {
    context.report(rules::global_only, name.location, "a uniform block");
  }
  if (qualifiers.storage == Keyword::uniform) {
    allow_only(context, qualifiers,
               {storage, precision, layout, matrix_order, block_layout, view_count, binding},
               "a block");
  } else if (!is_block_of_varyings(context, qualifiers)) {
    context.report(rules::interface_type, name.location, "a block", "anything but `uniform`");
  }

  const StructId id = define_struct(context, name, fields);
  ir::Struct& block = context.module[id];
  block.is_block = true;
  block.is_row_major = is_row_major(qualifiers, context.is_row_major_default);
  block.layout =
      qualifiers.has(block_layout) ? qualifiers.block_layout : context.default_block_layout;
  declare(context, {Symbol::Kind::block_name, name.name, name.location});
  return Type::of(id);
}

void declare_block_instance(Context& context, const Qualifiers& qualifiers, Identifier instance,
                            const TypeSpecifier& specifier) {
  if (is_block_of_varyings(context, qualifiers)) {
    return declare_varying_block(context, instance, specifier);
  }
  ir::Module& module = context.module;
  if (instance.name != NameId::none && context.is_desktop() &&
      !context.has(constructs::block_instances)) {
    context.report(rules::later_glsl_tolerated, instance.location, "a block's instance name",
                   "1.50");
  }
  if (specifier.type.holds_struct() && module[specifier.type.structure()].has_inner_array) {
    context.leave_to_glslang(specifier.location, "an array of arrays in a shader's interface");
  }
  const VariableId id = module.variables.add({.name = instance.name,
                                              .location = instance.location,
                                              .type = sized_type(context, specifier),
                                              .storage = Storage::uniform});
  require_size(context, module[id]);
  module.declarations.push_back(ir::Declaration::of(id));
  if (instance.name != NameId::none) {
    declare(context, {Symbol::Kind::variable, instance.name, instance.location, index_of(id)});
    return;
  }
  std::uint32_t position = 0;
  for (const ir::Field& field : module[specifier.type.structure()].fields) {
    const Symbol member{Symbol::Kind::block_member, field.name, field.location, index_of(id),
                        position};
    // A repeated name has been reported with the field.
    if (find_field(context, specifier.type.structure(), field.name) == position++) {
      declare(context, member);
    }
  }
}

Type inner_array(Context& context, Type array, Location location) {
  if (array.is_error()) return array;
  Type& known = context.inner_arrays[array.bits()];
  if (!known.is_error()) return known;
  const Precision highest = array.takes_precision() ? Precision::high : Precision::none;
  const ir::Field elements{context.intern("elements"), location, array, highest};
  known = declare_struct(context, {.location = location}, {&elements, 1});
  ir::Struct& added = context.module[known.structure()];
  added.is_inner_array = added.has_inner_array = true;
  return known;
}

}  // namespace esslc::check
