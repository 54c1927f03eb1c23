#include <iterator>
#include <limits>
#include <utility>

#include "translator/front/check/advice.h"
#include "translator/front/check/compatibility.h"
#include "translator/front/check/declarations.h"
#include "translator/front/check/names.h"
#include "translator/front/check/sizes.h"
#include "translator/front/check/unsized_arrays.h"

namespace esslc::check {
namespace {

// Extensions let a shader give gl_FragDepth a layout, and the distance arrays a size.
bool is_redeclarable(const Context& context, const VariableRow& row) {
  if (!context.is_global_scope()) return false;
  if (context.is_desktop()) {
    return row.access == Access::varying || row.builtin == BuiltinVariable::frag_coord ||
           (row.builtin == BuiltinVariable::fixed_function && row.access != Access::constant);
  }
  return row.access == Access::varying ||
         (row.builtin == BuiltinVariable::frag_depth && !context.is_essl100());
}

void redeclare_frag_coord(Context& context, const VariableRow& row, const Qualifiers& qualifiers,
                          const ir::Variable& written) {
  ir::Module& module = context.module;
  const Location location = written.location;
  context.require(Extension::fragment_coord_conventions, location, "redeclaring gl_FragCoord");
  allow_only(context, qualifiers,
             {Qualifier::storage, Qualifier::precision, Qualifier::invariant, Qualifier::layout,
              Qualifier::origin},
             row.name);
  const ir::Variable& variable = module[builtin_variable(context, row, {written.name, location})];
  const bool is_first = !context.redeclared.contains(row.builtin);
  if (written.type != variable.type || written.storage != Storage::input) {
    context.report(rules::builtin_redeclaration, location, row.name, "as `in vec4`");
  } else if (is_first && variable.is_used) {
    context.report(rules::builtin_redeclaration, location, row.name, "before it is used");
  } else if (!is_first &&
             (module.has_upper_left_origin != qualifiers.has_upper_left_origin ||
              module.has_integer_pixel_centres != qualifiers.has_integer_pixel_centres)) {
    context.report(rules::builtin_redeclaration, location, row.name,
                   "with the same layout each time");
  }
  module.has_upper_left_origin = qualifiers.has_upper_left_origin;
  module.has_integer_pixel_centres = qualifiers.has_integer_pixel_centres;
  context.redeclared.insert(row.builtin);
}

void redeclare_builtin(Context& context, const VariableRow& row, const DeclaredType& declared,
                       const ir::Variable& written) {
  if (row.builtin == BuiltinVariable::fixed_function) {
    QualifierSet allowed{Qualifier::storage, Qualifier::precision, Qualifier::invariant};
    if (!row.type.is_array()) allowed.insert({Qualifier::interpolation, Qualifier::sampling});
    allow_only(context, declared.qualifiers, allowed, row.name);
    return redeclare_fixed_function(context, row, written);
  }
  if (row.builtin == BuiltinVariable::frag_coord) {
    return redeclare_frag_coord(context, row, declared.qualifiers, written);
  }
  // `out float gl_ClipDistance[];` says nothing new.
  if (written.type == float_type.array_of(unknown_length) && context.is_desktop() &&
      is_varying(context, written.storage)) {
    return;
  }
  const Location location = written.location;
  const bool is_depth = row.builtin == BuiltinVariable::frag_depth;
  context.require(is_depth ? Extension::conservative_depth : row.availability.extension, location,
                  fmt::format("redeclaring {}", row.name));
  allow_only(context, declared.qualifiers,
             {Qualifier::storage, Qualifier::precision, Qualifier::invariant, Qualifier::layout,
              Qualifier::depth},
             row.name);
  ir::Variable& variable = context.module[builtin_variable(context, row, {written.name, location})];
  if (context.redeclared.contains(row.builtin)) {
    context.report(rules::builtin_redeclaration, location, row.name, "once");
  } else if (variable.is_invariant) {
    context.report(rules::builtin_redeclaration, location, row.name, "before it is made invariant");
  } else if (variable.is_used && !is_depth) {
    context.report(rules::builtin_redeclaration, location, row.name, "before it is used");
  } else if (written.storage != variable.storage || written.type.element() != float_type ||
             written.type.is_array() == is_depth ||
             written.type.length() > variable.type.length()) {
    const std::string_view direction = variable.storage == Storage::output ? "out" : "in";
    context.report(rules::builtin_redeclaration, location, row.name,
                   fmt::format("as `{} {}`{}", direction, context.spell(variable.type),
                               is_depth ? "" : " or shorter"));
  } else {
    variable.type = written.type;
    variable.is_invariant |= written.is_invariant;
    if (is_depth) context.module.depth_layout = declared.qualifiers.depth;
  }
  context.redeclared.insert(row.builtin);
}

void refuse_layouts_of_builtins(Context& context, const Qualifiers& qualifiers) {
  if (qualifiers.has(Qualifier::origin)) {
    report_misplaced(context, qualifiers, Qualifier::origin, "any variable but gl_FragCoord");
  }
  if (qualifiers.has(Qualifier::depth)) {
    report_misplaced(context, qualifiers, Qualifier::depth, "any output but gl_FragDepth");
  }
}

Type type_of_variable(Context& context, const DeclaredType& declared, Identifier name,
                      const TypeSpecifier& specifier, ExprId initialiser) {
  const ir::Module& module = context.module;
  const Type type = specifier.type;
  if (type.is_void()) {
    context.report(rules::void_variable, name.location, "a variable");
    return error_type;
  }
  if (declared.storage != Storage::uniform && module.has_sampler(type)) {
    context.report(rules::misplaced_sampler, name.location, describe(context, declared.storage))
        .help("only uniforms and parameters can");
  }
  // The browser looks only at a size that follows the name.
  if (type.base() == Base::sampler_external && context.is_webgl() &&
      specifier.is_array() != declared.specifier.is_array()) {
    context.report_webgl(rules::external_sampler_array, name.location);
  }
  if (declared.storage > Storage::global && type.holds_struct() &&
      module[type.structure()].has_inner_array) {
    context.leave_to_glslang(name.location, "an array of arrays in a shader's interface");
  }
  if (!declared.is_type_checked || specifier.is_array() != declared.specifier.is_array()) {
    require_interface_type(context, declared, specifier);
  }
  if (specifier.is_unsized && initialiser != ExprId::none) {
    return type.array_of(module[initialiser].type.element_count());
  }
  if (specifier.is_unsized && context.is_desktop() && !type.is_error()) {
    return type.array_of(unknown_length);
  }
  return sized_type(context, specifier);
}

bool can_be_made_invariant(const Context& context, const ir::Variable& variable) {
  if (context.is_desktop()) return can_be_invariant(context, variable.storage) && !variable.is_used;
  switch (variable.builtin) {
    case BuiltinVariable::front_facing: return false;
    // The browser takes these two for outputs in a fragment shader too.
    case BuiltinVariable::clip_distance:
    case BuiltinVariable::cull_distance: return true;
    default: return can_be_invariant(context, variable.storage);
  }
}

// On entry, `context.uses` holds what the global's initialiser refers to.
void add_global(Context& context, VariableId id) {
  ir::Module& module = context.module;
  ir::Variable& variable = module[id];
  if (variable.storage == Storage::uniform && variable.initialiser != ExprId::none) {
    const Expr& value = module[std::exchange(variable.initialiser, ExprId::none)];
    if (value.is_constant) module.uniform_defaults.push_back({id, value.values});
  } else if (variable.values != nullptr) {
    // A constant's initialiser needs nothing at run time, not even another constant.
    const Expr& value = module[variable.initialiser];
    variable.initialiser =
        module.add_constant(variable.type, value.precision, value.location, variable.values);
  } else {
    std::ranges::copy(context.uses.globals, std::back_inserter(context.global_uses.globals));
    context.global_uses.features.insert(context.uses.features);
    // In desktop GLSL an initialiser may do anything, and does so even if nothing reads the global.
    std::ranges::copy(context.uses.callees, std::back_inserter(context.global_uses.callees));
    if (context.uses.has_side_effects) context.global_uses.globals.push_back(id);
  }
  context.uses.clear();
  if (variable.storage == (context.is_vertex() ? Storage::input : Storage::output)) {
    context.variables_with_locations.push_back(id);
  }
  module.declarations.push_back(ir::Declaration::of(id));
}

}  // namespace

DeclaredType declared_type(Context& context, const Qualifiers& qualifiers,
                           const TypeSpecifier& specifier) {
  DeclaredType declared{qualifiers, specifier};
  declared.precision = resolve_precision(context, qualifiers.precision, specifier);
  if (specifier.type.is_array()) {
    context.require(constructs::array_values, specifier.location, "a size on the type");
  }
  if (context.is_global_scope()) {
    declared.storage = global_storage(context, qualifiers);
    // The browser judges a struct only once there is a variable of it.
    if (!specifier.type.holds_struct() ||
        (specifier.is_array() && declared.storage == Storage::input) ||
        (!context.is_essl100() && is_varying(context, declared.storage))) {
      require_interface_type(context, declared, specifier);
      declared.is_type_checked = true;
    }
  } else {
    allow_only(context, qualifiers, {Qualifier::constant, Qualifier::precision},
               "a local variable");
  }
  return declared;
}

VariableId declare_variable(Context& context, const DeclaredType& declared, Identifier name,
                            const TypeSpecifier& specifier, ExprId initialiser) {
  ir::Module& module = context.module;
  const Qualifiers& qualifiers = declared.qualifiers;
  constexpr std::int32_t beyond_every_limit = std::numeric_limits<std::int16_t>::max();
  ir::Variable variable{
      .name = name.name,
      .location = name.location,
      .type = type_of_variable(context, declared, name, specifier, initialiser),
      .storage = declared.storage,
      .precision = declared.precision,
      .interpolation = qualifiers.interpolation,
      .sampling = qualifiers.sampling,
      .is_const = qualifiers.has(Qualifier::constant),
      .is_invariant = qualifiers.has(Qualifier::invariant),
      .layout_location =
          static_cast<std::int16_t>(std::min(qualifiers.location, beyond_every_limit)),
      .layout_index = static_cast<std::int8_t>(qualifiers.index),
  };
  if (initialiser != ExprId::none) {
    initialise(context, variable, initialiser);
  } else if (variable.is_const) {
    context.report(rules::missing_initialiser, name.location, context.text(name.name));
    variable.type = error_type;
  } else if (!variable.is_global()) {
    context.uses.features.insert(ir::Feature::uninitialised_local);
  }

  if (const VariableRow* row = find_builtin_variable(context, name.name);
      row != nullptr && is_redeclarable(context, *row)) {
    redeclare_builtin(context, *row, declared, variable);
    return VariableId::none;
  }
  refuse_layouts_of_builtins(context, qualifiers);
  const bool is_unsized = context.is_desktop() && variable.type.length() == unknown_length;
  if (!context.needed_lengths.empty()) {
    const Symbol* earlier = context.scopes.find_in_innermost(name.name);
    if (earlier != nullptr && earlier->kind == Symbol::Kind::variable &&
        redeclare_array(context, earlier->variable(), variable)) {
      return VariableId::none;
    }
  }
  if (!is_unsized) require_size(context, variable);
  if (variable.storage == Storage::uniform) variable.layout_location = -1;
  const VariableId id = module.variables.add(variable);
  if (is_unsized) context.needed_lengths[id] = 0;
  declare(context, {Symbol::Kind::variable, name.name, name.location, index_of(id)});
  if (!variable.is_global()) return id;
  add_global(context, id);
  return VariableId::none;
}

void declare_nothing(Context& context, const DeclaredType& declared) {
  sized_type(context, declared.specifier);
  refuse_layouts_of_builtins(context, declared.qualifiers);
}

void declare_invariant(Context& context, const Qualifiers& qualifiers, Identifier name) {
  allow_only(context, qualifiers, {Qualifier::invariant}, "a variable that is already declared");
  if (!qualifiers.has(Qualifier::invariant)) return;
  if (!context.is_global_scope()) context.report(rules::global_only, name.location, "`invariant`");

  ir::Variable* variable = nullptr;
  if (const Symbol* symbol = context.scopes.find(name.name)) {
    if (symbol->kind == Symbol::Kind::reported) return;
    if (symbol->kind == Symbol::Kind::variable) variable = &context.module[symbol->variable()];
  } else if (const VariableRow* row = find_builtin_variable(context, name.name)) {
    context.require(row->availability.extension, name.location, row->name);
    if (row->access != Access::constant) {
      variable = &context.module[builtin_variable(context, *row, name)];
    }
  } else {
    report_undeclared(context, name, Wanted::variable);
    return;
  }

  if (variable != nullptr && can_be_made_invariant(context, *variable)) {
    variable->is_invariant = true;
  } else {
    report_misplaced(context, qualifiers, Qualifier::invariant,
                     fmt::format("`{}`", context.text(name.name)));
  }
}

}  // namespace esslc::check
