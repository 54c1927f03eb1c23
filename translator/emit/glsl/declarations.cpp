#include <algorithm>
#include <tuple>
#include <utility>

#include "translator/emit/glsl/printer.h"
#include "translator/rules/target.h"

namespace esslc::glsl {

using namespace ir;

namespace {

Capability capability_of(Base sampler) {
  if (is_desktop_sampler(sampler)) {
    const SamplerShape shape = sampler_traits(sampler).shape;
    if (shape == SamplerShape::rectangle) return Capability::rectangles;
    return is_multisampled(shape) ? Capability::multisample_textures : Capability::basic;
  }
  switch (sampler) {
    case Base::sampler_external: return Capability::external_sampler;
    case Base::sampler_3d: return Capability::sampler_3d;
    case Base::sampler_2d_shadow: return Capability::shadow_sampler;
    default: return Capability::basic;
  }
}

bool is_fragment_output(const Module& module, const Variable& global) {
  return global.storage == Storage::output && module.stage == Stage::fragment;
}

// Not every driver applies a layout or `invariant` to each name of a list.
bool can_share_declaration(const Module& module, const Variable& global) {
  return !module.is_block(global.type) && !global.is_invariant && global.layout_location < 0 &&
         global.layout_index < 0;
}

bool needs_row_major(const Field& member) {
  return member.is_row_major && (member.type.columns() > 1 || member.type.holds_struct());
}

bool shares_field_specifier(const Field& first, const Field& next) {
  return first.type.element() == next.type.element() && first.precision == next.precision &&
         !needs_row_major(first) && !needs_row_major(next);
}

bool gains_by_std140_default(const Module& module) {
  return std::ranges::count_if(module.declarations, [&](Declaration line) {
           if (line.kind != Declaration::Kind::variable) return false;
           const Type type = module[line.variable()].type;
           return module.is_block(type) && module[type.structure()].layout == BlockLayout::std140;
         }) > 1;
}

std::string_view instructions_for_host(const DrawParameterRow& parameter, DrawSource source) {
  if (source == DrawSource::attribute) return "// Give each draw its index in this attribute.\n";
  if (source == DrawSource::native_plus_uniform) {
    return "// Set this to the index of each single draw. Only where the driver has gl_DrawID may\n"
           "// a glMultiDraw* call stand for several: then set it to the index of the first.\n";
  }
  return parameter.builtin == BuiltinVariable::draw_id
             ? "// Set this to the index of each draw, and draw them one by one.\n"
             : "// Set this before each draw.\n";
}

}  // namespace

void Printer::global_scope() {
  redeclare_builtins();
  if (text_.is_minified() && gains_by_std140_default(module_)) {
    is_std140_default_ = true;
    text_.put("layout(std140)uniform;");
  }
  bool follows_function = false;
  for (const Declaration line : module_.declarations) {
    if (line.kind == Declaration::Kind::structure) continue;
    if (line.kind == Declaration::Kind::variable) {
      const Variable& declared = module_[line.variable()];
      // A block of varyings is written in the place of its first member.
      const bool is_written = declared.block == VariableId::none
                                  ? is_declared_in_output(module_, declared)
                                  : line.id == index_of(declared.block) + 1;
      if (!is_written) continue;
      if (std::exchange(follows_function, false)) text_.paragraph();
      global(line.variable());
      continue;
    }

    const Function& function = module_[line.function()];
    if (!function.is_reachable) continue;
    open_global_ = nullptr;
    const bool is_definition = line.kind == Declaration::Kind::function;
    if (std::exchange(follows_function, is_definition) || is_definition) text_.paragraph();
    begin_line(is_definition ? module_[function.body].location : Location::none);
    signature(function);
    if (is_definition) {
      text_.space();
      braces(module_[function.body]);
    } else {
      text_.put(';');
    }
    text_.end_line();
  }
}

void Printer::redeclare_builtins() {
  if (module_.view_count != 0) {
    needs_.add(Capability::multiview, "`num_views`", Location::none);
    text_.lines(fmt::format("layout(num_views = {}) in;\n", module_.view_count));
  }
  // A depth layout is only a promise to the driver, so it is left out where the dialect lacks it.
  if (module_.depth_layout != DepthLayout::unspecified &&
      support_of(Capability::conservative_depth, dialect_).exists()) {
    constexpr std::string_view layouts[] = {"", "any", "greater", "less", "unchanged"};
    needs_.add(Capability::conservative_depth, "", Location::none);
    text_.lines(fmt::format("layout(depth_{}) out {}float gl_FragDepth;\n",
                            layouts[index_of(module_.depth_layout)],
                            dialect_.is_es ? "highp " : ""));
  }

  if (module_.has_upper_left_origin || module_.has_integer_pixel_centres) redeclare_frag_coord();
  for (const VariableId id : module_.fixed_function) redeclare_fixed_function(module_[id]);
  for (const VariableId id : module_.builtins) {
    if (id == VariableId::none) continue;
    const Variable& builtin = module_[id];
    if (builtin.is_active && (builtin.builtin == BuiltinVariable::clip_distance ||
                              builtin.builtin == BuiltinVariable::cull_distance)) {
      text_.word(module_.stage == Stage::vertex ? "out" : "in");
      text_.word(dialect_.is_es ? "highp float" : "float");
      builtin_variable(builtin.builtin, builtin.location);
      array_size(builtin.type);
      text_.lines(";\n");
    }
    if (builtin.builtin != BuiltinVariable::none && builtin.is_invariant) {
      redeclare_invariant(builtin);
    }
  }
}

void Printer::redeclare_frag_coord() {
  needs_.add(Capability::coordinate_conventions, "a layout for gl_FragCoord", Location::none);
  text_.put("layout(");
  if (module_.has_upper_left_origin) text_.put("origin_upper_left");
  if (module_.has_upper_left_origin && module_.has_integer_pixel_centres) text_.comma();
  if (module_.has_integer_pixel_centres) text_.put("pixel_center_integer");
  text_.lines(") ");
  text_.put("in vec4 gl_FragCoord");
  text_.lines(";\n");
}

void Printer::redeclare_fixed_function(const Variable& builtin) {
  if (builtin.storage == Storage::uniform) return;
  // A variable index needs gl_TexCoord to have a size.
  const bool needs_size = builtin.type.is_array() &&
                          std::ranges::count(module_.implicitly_sized, builtin.name,
                                             [&](VariableId id) { return module_[id].name; }) == 0;
  if (needs_size || builtin.interpolation != Interpolation::smooth ||
      builtin.sampling != Sampling::centre) {
    interface_qualifiers(builtin);
    variable(builtin);
    text_.lines(";\n");
  } else if (builtin.is_invariant) {
    redeclare_invariant(builtin);
  }
}

void Printer::redeclare_invariant(const Variable& declared) {
  text_.word("invariant");
  variable_name(declared, declared.location);
  text_.lines(";\n");
}

void Printer::global(VariableId id) {
  const Variable& declared = module_[id];
  const Variable* before = std::exchange(open_global_, nullptr);
  for (const DrawParameterRow& parameter : draw_parameter_rows) {
    if (module_.builtin(parameter.builtin) == id) return stand_in(parameter, declared);
  }
  const Scalar* default_values = dialect_.is_es ? nullptr : module_.default_of(id);
  if (text_.is_minified() && can_share_declaration(module_, declared) &&
      default_values == nullptr && declared.block == VariableId::none) {
    open_global_ = &declared;
    if (before != nullptr && shares_specifier(*before, declared)) {
      return continue_declaration(declared);
    }
  }
  begin_line(declared.location);
  if (module_.is_block(declared.type)) return block(declared);
  if (declared.block != VariableId::none) return varying_block(module_[declared.block]);
  if (declared.storage != Storage::global) interface_qualifiers(declared);
  variable(declared);
  if (default_values != nullptr) {
    text_.infix("=");
    is_in_constant_expression_ = true;
    constant(declared.type, default_values);
    is_in_constant_expression_ = false;
  }
  text_.put(';');
  text_.end_line();
  // Before GLSL 4.20, one declaration cannot have both `layout` and `invariant`.
  if (declared.is_invariant && is_fragment_output(module_, declared)) redeclare_invariant(declared);
}

bool Printer::shares_specifier(const Variable& first, const Variable& next) const {
  const auto specifier = [](const Variable& each) {
    return std::tuple(each.type.element(), each.precision, each.storage, each.is_const,
                      each.interpolation, each.sampling);
  };
  return specifier(first) == specifier(next) && !options_.line_directives;
}

// Adds a variable to the declaration that ends the text.
void Printer::continue_declaration(const Variable& declared) {
  text_.replace_last(',');
  text_.put(module_.names()[declared.name]);
  array_size(declared.type);
  initialiser(declared);
  text_.put(';');
}

void Printer::stand_in(const DrawParameterRow& parameter, const Variable& declared) {
  const DrawSource source = source_of(parameter, options_.draw_id, dialect_);
  if (source == DrawSource::native_or_uniform) {
    text_.break_line();
    text_.put(fmt::format("#ifndef {}\n", parameter.default_stand_in));
  }
  if (!text_.is_minified()) text_.put(instructions_for_host(parameter, source));
  interface_qualifiers(declared);
  if (dialect_.is_es) text_.word("highp");
  declarator(Precision::none, declared.type, declared.name, declared.location);
  text_.lines(";\n");
  if (source == DrawSource::native_or_uniform) {
    text_.break_line();
    text_.put("#endif\n");
  }
}

void Printer::interface_qualifiers(const Variable& declared) {
  if (declared.storage == Storage::uniform) return text_.word("uniform");
  // A desktop host may still number its outputs by name.
  const bool is_left_to_host = declared.is_location_implied && !dialect_.is_es;
  if ((declared.layout_location >= 0 || declared.layout_index >= 0) && !is_left_to_host) {
    layout_qualifier(declared);
  }
  if (declared.is_invariant && !is_fragment_output(module_, declared)) text_.word("invariant");

  interpolation_qualifiers(declared.interpolation, declared.sampling, declared.location);

  const bool is_input = declared.storage == Storage::input;
  if (!dialect_.is_legacy()) return text_.word(is_input ? "in" : "out");
  text_.word(is_input && module_.stage == Stage::vertex ? "attribute" : "varying");
}

void Printer::interpolation_qualifiers(Interpolation interpolation, Sampling sampling,
                                       Location location) {
  if (interpolation == Interpolation::flat) text_.word("flat");
  if (interpolation == Interpolation::noperspective) {
    needs_.add(Capability::noperspective, "`noperspective`", location);
    text_.word("noperspective");
  }
  if (sampling == Sampling::centroid) text_.word("centroid");
  if (sampling == Sampling::sample) {
    needs_.add(Capability::sample_interpolation, "`sample`", location);
    text_.word("sample");
  }
}

void Printer::layout_qualifier(const Variable& declared) {
  if (dialect_.is_legacy()) {
    if (needs_.has_refused()) return;
    diagnostics_
        .report(rules::location_dropped, declared.location, name_of(dialect_),
                module_.text(declared.name))
        .help(fmt::format("call glBindAttribLocation with {} before linking",
                          declared.layout_location));
    return;
  }
  needs_.add(Capability::locations, "`location`", declared.location);
  text_.lines("layout(location = ");
  text_.number(static_cast<std::uint32_t>(std::max<int>(declared.layout_location, 0)));
  if (declared.layout_index > 0) {
    needs_.add(Capability::dual_source, "a second colour for blending", declared.location);
    text_.lines(", index = 1");
  }
  text_.lines(") ");
}

void Printer::block(const Variable& declared) {
  const Struct& structure = module_[declared.type.structure()];
  if (!is_std140_default_ || structure.layout != BlockLayout::std140) {
    text_.put("layout(");
    text_.put(link::layout_keyword(structure.layout));
    text_.lines(") ");
  }
  text_.word("uniform");
  fields(structure);
  instance_name(declared);
}

void Printer::varying_block(const Variable& instance) {
  text_.word(instance.storage == Storage::input ? "in" : "out");
  fields(module_[instance.type.structure()]);
  instance_name(instance);
}

void Printer::instance_name(const Variable& block) {
  if (block.name != NameId::none) {
    text_.space();
    text_.put(module_.names()[block.name]);
    array_size(block.type);
  }
  text_.lines(";\n");
}

void Printer::used_structs() {
  if (module_.structs.id_limit() == 1) return;  // there are none
  // Backwards, as a struct uses only earlier ones.
  for (std::uint32_t index = module_.structs.id_limit() - 1; index > 0; --index) {
    if (!is_struct_used_[index]) continue;
    for (const Field& member : module_[static_cast<StructId>(index)].fields) {
      is_struct_used_[index_of(member.type.structure())] = true;
    }
  }
  for (const Declaration line : module_.declarations) {
    if (line.kind != Declaration::Kind::structure || !is_struct_used_[line.id]) continue;
    text_.paragraph();
    text_.word("struct");
    fields(module_[line.structure()]);
    text_.lines(";\n");
  }
}

void Printer::fields(const Struct& structure) {
  text_.put(module_.names()[structure.name]);
  text_.lines(" {\n");
  const Field* before = nullptr;
  for (const Field& member : structure.fields) {
    text_.indent(1);
    if (text_.is_minified() && before != nullptr && shares_field_specifier(*before, member) &&
        !names_a_struct(member.name) && before->interpolation == member.interpolation &&
        before->sampling == member.sampling) {
      text_.replace_last(',');
      text_.put(module_.names()[member.name]);
      array_size(member.type);
    } else {
      if (needs_row_major(member)) text_.lines("layout(row_major) ");
      interpolation_qualifiers(member.interpolation, member.sampling, member.location);
      declarator(member.precision, member.type, member.name, member.location);
    }
    before = &member;
    text_.put(';');
    text_.end_line();
  }
  text_.put('}');
}

// After a comma, glslang would take such a field for a type.
bool Printer::names_a_struct(NameId name) {
  if (struct_names_.empty()) {
    for (const StructId id : module_.structs.ids()) struct_names_.push_back(module_[id].name);
    std::ranges::sort(struct_names_);
  }
  return std::ranges::binary_search(struct_names_, name);
}

void Printer::signature(const Function& function) {
  precision_qualifier(function.return_precision, function.return_type);
  type_name(function.return_type);
  array_size(function.return_type);
  text_.put(' ');
  text_.put(module_.names()[function.name]);
  text_.put('(');
  bool is_first = true;
  for (const VariableId id : function.parameters) {
    const Variable& parameter = module_[id];
    if (!std::exchange(is_first, false)) text_.comma();
    if (parameter.is_const && !text_.is_minified()) text_.word("const");
    if (parameter.storage == Storage::parameter_out) text_.word("out");
    if (parameter.storage == Storage::parameter_inout) text_.word("inout");
    declarator(parameter.precision, parameter.type, parameter.name, parameter.location);
  }
  text_.put(')');
}

void Printer::variable(const Variable& declared) {
  if (declared.is_const) text_.word("const");
  declarator(declared.precision, declared.type, declared.name, declared.location);
  initialiser(declared);
}

void Printer::initialiser(const Variable& declared) {
  if (declared.initialiser == ExprId::none && !declared.is_const) return;

  text_.infix("=");
  is_in_constant_expression_ = declared.is_const || declared.is_global();
  // The constants that its initialiser names may have been left out.
  if (declared.is_const) {
    constant(declared.type, declared.values);
  } else {
    expression(declared.initialiser, Precedence::assignment);
  }
  is_in_constant_expression_ = false;
}

void Printer::declarator(Precision precision, Type type, NameId name, Location location) {
  if (type.holds_sampler()) {
    needs_.add(capability_of(type.base()), keyword_of(type), location);
  }
  precision_qualifier(precision, type);
  type_name(type);
  if (name != NameId::none) {
    text_.put(' ');
    text_.put(module_.names()[name]);
  }
  array_size(type);
}

void Printer::precision_qualifier(Precision precision, Type type) {
  if (!dialect_.is_es || precision == Precision::none || !type.takes_precision()) return;
  Precision implied = Precision::none;
  if (type.base() == Base::floating) implied = float_precision_;
  if (type.holds_integer()) implied = int_precision_;
  if (type.base() == Base::sampler_2d || type.base() == Base::sampler_cube) {
    implied = Precision::low;
  }
  if (precision != implied) return text_.word(keyword_of(precision));
  uses_int_precision_ |= type.holds_integer();
}

void Printer::type_name(Type type) {
  if (type.base() == Base::sampler_external && !dialect_.is_es) return text_.put("sampler2D");
  if (!type.holds_struct()) return text_.put(keyword_of(type));
  is_struct_used_[index_of(type.structure())] = true;
  text_.put(module_.names()[module_[type.structure()].name]);
}

void Printer::constructor_name(Type type) {
  type_name(type);
  if (!type.is_array()) return;
  if (text_.is_minified()) return text_.put("[]");
  array_size(type);
}

void Printer::array_size(Type type) {
  if (!type.is_array()) return;
  text_.put('[');
  text_.number(type.length());
  text_.put(']');
}

}  // namespace esslc::glsl
