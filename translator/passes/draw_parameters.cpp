#include "translator/passes/draw_parameters.h"

#include <algorithm>

#include "builtins/language/functions.h"
#include "translator/base/characters.h"
#include "translator/link/attribute_locations.h"
#include "translator/passes/build.h"
#include "translator/rules/target.h"
#include "translator/target/draw_parameters.h"
#include "translator/target/glsl_words.h"
#include "translator/target/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

bool is_identifier(std::string_view name) {
  return !name.empty() && is_name_start(name[0]) &&
         std::ranges::all_of(name, [](char c) { return is_name_character(c); });
}

bool is_free(std::string_view name) {
  for (const std::string_view start : {"gl_", "GL_", "webgl_", "_webgl_"}) {
    if (name.starts_with(start)) return false;
  }
  // It might clash with another generated name.
  if (name.starts_with("esslc_") && name != "esslc_DrawID") return false;
  return name != "main" && name.size() <= 256 && name.find("__") == std::string_view::npos &&
         find_reserved(name) == Reserved::nowhere;
}

bool is_word_of_essl(const NameTable& names, std::string_view word) {
  const Name& name = names[names.find(word)];
  return name.keyword != 0 || is_essl_function(name.builtin_function);
}

template <class Visit>
void for_each_read(Module& module, VariableId variable, Visit visit) {
  for (const ExprId id : module.exprs.ids()) {
    Expr& expr = module[id];
    if (expr.op == Op::variable && expr.variable() == variable) visit(expr);
  }
}

void report_no_native_value(Module& module, const DrawParameterRow& parameter,
                            const TargetRow& target, Diagnostics& diagnostics) {
  Location first = Location::none;
  for_each_read(module, module.builtin(parameter.builtin), [&](const Expr& read) {
    if (first == Location::none) first = read.location;
  });
  diagnostics.report(rules::no_native_draw_parameter, first, target.language, parameter.name)
      .help("leave `--draw-id` at `auto`, and the value comes from a constant buffer");
}

void replace(Module& module, const DrawParameterRow& parameter, DrawSource source,
             const Options& options) {
  const VariableId native = module.builtin(parameter.builtin);
  const bool is_attribute = source == DrawSource::attribute;
  const TargetRow& target = row_of(options.target, module.version);
  const bool is_float = is_attribute && target.lacks(Gap::true_integers);
  const VariableId stand_in =
      make_variable(module, parameter.stand_in(options), is_float ? float_type : int_type,
                    Precision::high, is_attribute ? Storage::input : Storage::uniform);
  module[stand_in].is_written = false;
  if (const auto location = link::chosen_location(options, options.draw_id_name);
      location && is_attribute && link::has_attribute_locations(target)) {
    module[stand_in].layout_location = static_cast<std::int16_t>(*location);
  }
  declare_first(module, stand_in);
  module.builtins[index_of(parameter.builtin)] = stand_in;
  module[native].is_active = source == DrawSource::native_plus_uniform;

  for_each_read(module, native, [&](Expr& read) {
    ExprId value = module.add_reference(stand_in, read.location);
    if (is_float) value = make_conversion(module, int_type, value);
    if (source == DrawSource::native_plus_uniform) {
      value = module.add(Op::add, int_type, Precision::high, read.location,
                         {module.exprs.add(read), value});
    }
    read = module[value];
  });
}

}  // namespace

bool check_draw_id_name(const Options& options, Diagnostics& diagnostics) {
  if (is_identifier(options.draw_id_name) && is_free(options.draw_id_name)) return true;
  diagnostics.report(rules::invalid_draw_id_name, Location::none, options.draw_id_name);
  return false;
}

void lower_draw_parameters(Module& module, const Options& options, Diagnostics& diagnostics) {
  if (module.active_builtin(BuiltinVariable::draw_id) != VariableId::none &&
      check_draw_id_name(options, diagnostics) &&
      is_word_of_essl(module.names(), options.draw_id_name)) {
    diagnostics.report(rules::invalid_draw_id_name, Location::none, options.draw_id_name);
  }

  const TargetRow& target = row_of(options.target, module.version);
  for (const DrawParameterRow& parameter : draw_parameter_rows) {
    if (module.active_builtin(parameter.builtin) == VariableId::none) continue;
    const DrawSource source = source_of(parameter, options.draw_id, target.dialect);
    if (source != DrawSource::native) {
      replace(module, parameter, source, options);
    } else if (target.lacks(Gap::draw_parameters)) {
      report_no_native_value(module, parameter, target, diagnostics);
    }
  }
}

}  // namespace esslc::passes
