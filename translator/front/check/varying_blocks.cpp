#include "translator/front/check/varying_blocks.h"

#include <string>
#include "translator/base/format.h"
#include "translator/front/check/declarations.h"
#include "translator/front/check/names.h"
#include "translator/front/check/sizes.h"
#include "translator/rules/language.h"

namespace esslc::check {
namespace {

Storage storage_of_varyings(const Context& context) {
  return context.is_vertex() ? Storage::output : Storage::input;
}

}  // namespace

bool is_block_of_varyings(const Context& context, const Qualifiers& block) {
  return context.is_desktop() &&
         block.storage == (context.is_vertex() ? Keyword::out : Keyword::in);
}

ir::Field make_varying_member(Context& context, const Qualifiers& block,
                              const Qualifiers& qualifiers, const TypeSpecifier& specifier,
                              ir::Field field) {
  QualifierSet allowed{Qualifier::precision, Qualifier::interpolation, Qualifier::sampling,
                       Qualifier::invariant};
  if (qualifiers.storage == block.storage) allowed.insert(Qualifier::storage);
  allow_only(context, qualifiers, allowed, "a block's member");
  if (qualifiers.has(Qualifier::invariant)) {
    context.prefer_glslang(qualifiers.words[index_of(Qualifier::invariant)]->location, "invariant");
  }
  // gl_PerVertex may repeat `float gl_ClipDistance[];`.
  if (specifier.is_unsized && !context.text(field.name).starts_with("gl_")) {
    context.leave_to_glslang(field.location, "a block's member without a size");
    field.type = error_type;
  }
  if (context.module.has_sampler(field.type)) {
    context.report(rules::misplaced_sampler, field.location, "a block's member");
  }
  if (field.type.base() == Base::boolean) {
    context.leave_to_glslang(field.location, "a bool in a block of varyings");
  } else {
    require_interface_type(context, {qualifiers, specifier, storage_of_varyings(context)},
                           specifier);
  }
  field.interpolation = qualifiers.interpolation;
  field.sampling = qualifiers.sampling;
  return field;
}

void check_varying_block(Context& context, const Qualifiers& qualifiers, Identifier name) {
  context.require(constructs::varying_blocks, name.location, "a block of varyings");
  allow_only(context, qualifiers, {Qualifier::storage}, "a block of varyings");
}

void declare_varying_block(Context& context, Identifier instance, const TypeSpecifier& specifier) {
  if (!specifier.type.holds_struct()) return;
  ir::Module& module = context.module;
  const ir::Struct& members = module[specifier.type.structure()];
  if (specifier.is_array() || members.has_inner_array) {
    context.leave_to_glslang(specifier.location,
                             "an array of blocks of varyings, or of arrays in one,");
    context.scopes.add({.name = instance.name});
    return;
  }
  const Storage storage = storage_of_varyings(context);
  const VariableId block = module.variables.add({.name = instance.name,
                                                 .location = instance.location,
                                                 .type = specifier.type,
                                                 .storage = storage});
  module.varying_blocks.push_back(block);
  if (instance.name != NameId::none) {
    declare(context, {Symbol::Kind::variable, instance.name, instance.location, index_of(block)});
  }
  for (const ir::Field& field : members.fields) {
    const std::string name =
        fmt::format("{}.{}", context.text(members.name), context.text(field.name));
    const VariableId id = module.variables.add({.name = context.intern(name),
                                                .location = field.location,
                                                .type = field.type,
                                                .storage = storage,
                                                .precision = field.precision,
                                                .interpolation = field.interpolation,
                                                .sampling = field.sampling,
                                                .block = block});
    require_size(context, module[id]);
    module.declarations.push_back(ir::Declaration::of(id));
    if (instance.name == NameId::none) {
      bind(context, {Symbol::Kind::variable, field.name, field.location, index_of(id)});
    }
  }
}

// Only glslang's text repeats the block, which separable programs need.
Type redeclare_per_vertex(Context& context, std::span<const ir::Field> fields) {
  context.referral = Referral::always;
  for (const ir::Field& field : fields) {
    const VariableRow* row = find_builtin_variable(context, field.name);
    if (row == nullptr || row->type.element() != field.type.element() ||
        row->access < Access::out) {
      context.report(rules::no_such_field, field.location, "gl_PerVertex",
                     context.text(field.name));
    }
  }
  return void_type;
}

}  // namespace esslc::check
