#include "translator/check/declarations.h"
#include "translator/check/names.h"

namespace esslc::check {
namespace {

using enum Qualifier;

bool is_row_major(const Qualifiers& qualifiers, bool inherited) {
  return qualifiers.has(matrix_order) ? qualifiers.is_row_major : inherited;
}

}  // namespace

ir::Field make_field(Context& context, const Qualifiers* block, const Qualifiers& qualifiers,
                     const TypeSpecifier& specifier, Identifier name) {
  ir::Field field{name.name, name.location, sized_type(context, specifier),
                  resolve_precision(context, qualifiers.precision, specifier)};
  if (field.type.is_void()) {
    context.report(rules::void_variable, name.location, "a field");
    field.type = error_type;
  }
  if (specifier.defines_struct)
    context.report(rules::misplaced_struct, specifier.location, "another");
  if (block == nullptr) {
    allow_only(context, qualifiers, {precision}, "a struct's field");
    return field;
  }

  // The browser ignores a location here.
  QualifierSet allowed{precision, layout, matrix_order, location, view_count};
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
  context.require_essl300(name.location, "a uniform block");
  if (!context.is_global_scope())
    context.report(rules::global_only, name.location, "a uniform block");
  if (qualifiers.storage == Keyword::uniform) {
    allow_only(context, qualifiers,
               {storage, precision, layout, matrix_order, block_layout, view_count}, "a block");
  } else {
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

void declare_block_instance(Context& context, Identifier instance, const TypeSpecifier& specifier) {
  ir::Module& module = context.module;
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
    if (find_field(context, specifier.type.structure(), field.name) == position++)
      declare(context, member);
  }
}

}  // namespace esslc::check
