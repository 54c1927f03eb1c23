#include "translator/emit/glsl/writer.h"

#include <algorithm>

#include "translator/emit/glsl/legacy.h"
#include "translator/emit/glsl/printer.h"

namespace esslc::glsl {

using namespace ir;

namespace {

// Enough for most shaders, so that the text need not move.
std::size_t expected_size(const Module& module) {
  return 1024 + 6 * std::size_t{module.exprs.id_limit()};
}

// Whether a variable of the source has it.
bool declares_highp(const Module& module) {
  for (const VariableId id : module.variables.ids()) {
    const Variable& each = module[id];
    const bool is_users = each.location != Location::none && each.builtin == BuiltinVariable::none;
    if (is_users && each.precision == Precision::high) return true;
  }
  return false;
}

}  // namespace

Printer::Printer(Module& module, const Options& options, const Sources& sources,
                 Diagnostics& diagnostics)
    : text_(module.arena, expected_size(module), options.minify),
      module_(module),
      options_(options),
      diagnostics_(diagnostics),
      dialect_(*row_of(options.target, module.version).dialect),
      needs_(module, row_of(options.target, module.version), diagnostics),
      line_marker_(sources, dialect_, module[module.main].location),
      is_struct_used_(module.structs.id_limit()) {}

void Printer::print(std::string& out) {
  if (dialect_.is_legacy() && module_.version != 100 && !needs_.keeps_language()) {
    check_fits_legacy(module_, dialect_, needs_);
  }
  if (dialect_.is_es && module_.stage == Stage::fragment && !module_.is_desktop()) {
    choose_default_precisions();
  }

  global_scope();
  text_.break_line();
  const std::size_t code_end = text_.size();

  // Our own functions come before any name of the user's that could hide a built-in one.
  emulation_.write_definitions(text_);
  used_structs();
  named_constant_definitions();
  text_.paragraph();
  // The code may start with a directive.
  if (text_.view().starts_with('#')) text_.break_line();
  const std::size_t definitions_end = text_.size();

  header();
  if (text_.view().starts_with('#')) text_.break_line();
  if (needs_.has_refused()) return;

  // The three parts were written from the bottom up.
  const std::string_view all = text_.view();
  out.reserve(out.size() + all.size());
  out.append(all.substr(definitions_end))
      .append(all.substr(code_end, definitions_end - code_end))
      .append(all.substr(0, code_end));
}

// The default precision also applies to operations on literals alone, so take the highest in use.
void Printer::choose_default_precisions() {
  float_precision_ = int_precision_ = Precision::medium;
  for (const VariableId id : module_.variables.ids()) {
    const Variable& each = module_[id];
    if (each.precision != Precision::high || each.builtin != BuiltinVariable::none) continue;
    if (each.type.base() == Base::floating) float_precision_ = Precision::high;
    if (each.type.holds_integer()) int_precision_ = Precision::high;
    if (std::min(float_precision_, int_precision_) == Precision::high) return;
  }
}

// Where the version stays, so does the line: another side of a choice may be glslang's text.
std::string_view Printer::profile_word() const {
  if (dialect_.is_es) return dialect_.is_legacy() ? "" : " es";
  const bool is_same = dialect_.version == module_.version;
  if (dialect_.version < 150 || (is_same && module_.gl_profile == GlProfile::unnamed)) return "";
  return needs_.keeps_language() && module_.gl_profile == GlProfile::compatibility
             ? " compatibility"
             : " core";
}

void Printer::version_directive() {
  // Browsers and OpenGL ES take ESSL 1.00 for granted.
  if (text_.is_minified() && dialect_.version == 100 && options_.target == Target::essl) return;
  text_.word("#version");
  text_.number(static_cast<std::uint32_t>(dialect_.version));
  text_.put(profile_word());
  text_.put('\n');
}

void Printer::header() {
  version_directive();

  // Under this extension gl_FragColor goes to every buffer.
  if (module_.extensions.contains(Extension::draw_buffers) && module_.stage == Stage::fragment) {
    needs_.add(Capability::draw_buffers, "", Location::none);
  }
  needs_.write_directives(text_);
  stub_draw_parameters_for_glslang();
  for (const DrawParameterRow& parameter : draw_parameter_rows) {
    draw_parameter_macros(parameter);
  }
  line_marker_.write_legend(text_);
  default_precisions();
}

// Before GLSL 4.40, glslang defines the macro of ARB_shader_draw_parameters but lacks the
// variables. They become 0 only where glslang merely validates: it has the macro of a Vulkan
// extension, which no OpenGL driver has. When it generates code, it also defines GL_SPIRV or
// VULKAN, and an error is better there than a wrong value.
void Printer::stub_draw_parameters_for_glslang() {
  if (dialect_.is_es || dialect_.version >= 440) return;
  std::string definitions;
  for (const DrawParameterRow& parameter : draw_parameter_rows) {
    if (module_.active_builtin(parameter.builtin) == VariableId::none) continue;
    const DrawSource source = source_of(parameter, options_.draw_id, dialect_);
    if (source == DrawSource::uniform || source == DrawSource::attribute) continue;
    definitions += fmt::format("#define {} 0\n", parameter.arb_name);
  }
  if (definitions.empty()) return;
  if (!text_.is_minified()) text_.put("// For validation by glslang. Drivers skip this group.\n");
  text_.put("#if defined(GL_EXT_debug_printf) && !defined(GL_SPIRV) && !defined(VULKAN)\n");
  text_.put(definitions);
  text_.put("#endif\n");
}

void Printer::draw_parameter_macros(const DrawParameterRow& parameter) {
  if (module_.active_builtin(parameter.builtin) == VariableId::none) return;
  const DrawSource source = source_of(parameter, options_.draw_id, dialect_);
  const bool is_sum = source == DrawSource::native_plus_uniform;
  const Support support =
      support_of(is_sum ? Capability::draw_id : Capability::base_vertex, dialect_);
  if (support.is_core || (!is_sum && source != DrawSource::native_or_uniform)) return;

  const std::string_view macro = is_sum ? native_draw_id_macro : parameter.default_stand_in;
  text_.put(fmt::format("#ifdef {0}\n#extension {0} : enable\n#define {1} {2}\n", support.extension,
                        macro, dialect_.is_es ? parameter.name : parameter.arb_name));
  if (is_sum) text_.put(fmt::format("#else\n#define {} 0\n", macro));
  text_.put("#endif\n");
}

void Printer::default_precisions() {
  if (!dialect_.is_es || module_.stage != Stage::fragment) return;
  const bool has_highp = std::max(float_precision_, int_precision_) == Precision::high;
  if (has_highp && module_.version == 100 && dialect_.version == 100 && !declares_highp(module_)) {
    // Only the passes' own variables are highp, and a device without it must load this too.
    text_.put("#ifndef GL_FRAGMENT_PRECISION_HIGH\n#define highp mediump\n#endif\n");
  }
  text_.lines(float_precision_ == Precision::high ? "precision highp float;\n"
                                                  : "precision mediump float;\n");
  if (int_precision_ == Precision::high && (uses_int_precision_ || !text_.is_minified())) {
    text_.lines("precision highp int;\n");
  }
}

void write(Module& module, const Options& options, const Sources& sources, Diagnostics& diagnostics,
           std::string& out) {
  Printer(module, options, sources, diagnostics).print(out);
}

}  // namespace esslc::glsl
