#include "translator/bridge/foreign/draw_parameters.h"

#include <algorithm>

#include "translator/base/format.h"
#include "translator/bridge/foreign/attributes.h"
#include "translator/link/attribute_locations.h"
#include "translator/rules/foreign.h"

namespace esslc::foreign {
namespace {

using Parameter = DrawParameterRow;

constexpr std::string_view arb_extension = "GL_ARB_shader_draw_parameters";
constexpr int first_with_arb_names = 440;  // to glslang

bool is_enabled(const Shader& shader, std::string_view extension, std::size_t at) {
  while (at > 0) {
    const std::string_view named = extension_in(shader[--at]);
    if (named == extension || named == "all") return !shader[at].ends_with("disable");
  }
  return false;
}

bool has_core_parameters(const Shader& shader) { return shader.version == 460; }

void check_enabled(const Shader& shader, const Parameter& parameter, std::size_t read,
                   Diagnostics& diagnostics) {
  const bool is_arb = shader[read] == parameter.arb_name;
  const std::string_view extension = is_arb ? arb_extension : row_of(parameter.extension).name;
  if ((!is_arb && has_core_parameters(shader)) || is_enabled(shader, extension, read)) return;
  const bool meant_arb = !is_arb && is_enabled(shader, arb_extension, read);
  diagnostics
      .report(rules::glsl_draw_parameter_disabled, shader.location(read), shader[read], extension)
      .help(meant_arb
                ? fmt::format("under {} its name is {}", arb_extension, parameter.arb_name)
                : fmt::format("add `#extension {} : require` after the #version line", extension));
}

// glslang does not know ANGLE's extensions, and outside the vertex stage the ARB one is not ours.
void drop_directives(Rewrite& rewrite) {
  const Shader& shader = rewrite.shader;
  for (const std::size_t i : shader.directives()) {
    const std::string_view extension = extension_in(shader[i]);
    const auto is_its = [&](const Parameter& row) {
      return extension == row_of(row.extension).name;
    };
    if ((extension == arb_extension && shader.stage == Stage::vertex) ||
        std::ranges::any_of(draw_parameter_rows, is_its)) {
      rewrite.replace(i, "");
    }
  }
}

void rename_clashes(Rewrite& rewrite, const Options& options) {
  for (const Spelling name : rewrite.shader.words()) {
    if (!may_clash(name, options)) continue;
    for (const std::size_t index : rewrite.shader.find_all(name)) rewrite.rename(index);
  }
}

// The opening brace of the shader's own push constants, or `shader.size()`.
std::size_t push_constant_block(const Shader& shader) {
  std::size_t index = shader.find_in_layout("push_constant");
  while (index < shader.size() && shader[index] != "{") ++index;
  return index;
}

class Lowering {
 public:
  Lowering(std::span<Rewrite> stages, const DrawLowering& lowering)
      : stages_(stages),
        vertex_(stages.front()),
        shader_(vertex_.shader),
        lowering_(lowering),
        int_type_(shader_.is_es ? "highp int" : "int") {}

  void run(std::span<const Reads> all_reads) {
    for (const Reads& reads : all_reads) first_read_ = std::min(first_read_, reads.tokens.front());
    for (const Start& start : lowering_.starts) {
      first_read_ = std::min(first_read_, shader_.find(start.counter));
    }
    for (const Reads& reads : all_reads) {
      const std::string value = provide(*reads.parameter);
      for (const std::size_t token : reads.tokens) vertex_.replace(token, value);
    }
    for (const Start& start : lowering_.starts) {
      const std::string value = push_constant(std::string(start.name));
      vertex_.replace_all(start.counter, fmt::format("({} + {})", start.counter, value));
    }
    if (!push_constants_.empty()) declare_push_constants();
  }

 private:
  // Declares what is needed, and gives the expression.
  std::string provide(const Parameter& parameter) {
    const std::string name(parameter.stand_in(lowering_.options));
    switch (source_of(parameter, lowering_.mode, dialect_of(shader_, lowering_.semantics))) {
      case DrawSource::native: return native(parameter);
      case DrawSource::uniform:
        return lowering_.semantics == Semantics::opengl ? uniform(name) : push_constant(name);
      case DrawSource::attribute: return attribute(name);
      case DrawSource::native_or_uniform: return native_or_uniform(parameter, name);
      case DrawSource::native_plus_uniform: break;
    }
    const std::string native_part = native_or_zero(parameter);
    declare(
        "// Set this to the draw's index before each single draw, and to the first before a "
        "multi-draw.\n");
    return fmt::format("({} + {})", native_part, uniform(name));
  }

  std::string native(const Parameter& parameter) {
    if (lowering_.semantics != Semantics::opengl) return declare_vulkan_builtin(vertex_, parameter);
    if (has_core_parameters(shader_)) return std::string(parameter.name);
    let_glslang_validate(parameter);
    vertex_.add_directives(fmt::format("#extension {} : require\n", extension_of(parameter)));
    return std::string(spelling_of(parameter));
  }

  std::string native_or_zero(const Parameter& parameter) {
    if (has_core_parameters(shader_)) return std::string(parameter.name);
    const std::string name = native_name(parameter);
    return native_or(parameter, name, fmt::format("#define {} 0\n", name));
  }

  std::string native_or_uniform(const Parameter& parameter, const std::string& name) {
    return native_or(parameter, name, uniform_declaration(name));
  }

  // Leaves the choice to the driver's preprocessor.
  std::string native_or(const Parameter& parameter, std::string name, std::string_view otherwise) {
    let_glslang_validate(parameter);
    vertex_.add_directives(
        fmt::format("#ifdef {0}\n#extension {0} : enable\n#endif\n", extension_of(parameter)));
    declare(fmt::format("#ifdef {}\n#define {} {}\n#else\n{}#endif\n", extension_of(parameter),
                        name, spelling_of(parameter), otherwise));
    return name;
  }

  // Before GLSL 4.40, glslang has the extension's macro but not its variables. No driver has the
  // macro of GL_EXT_debug_printf, and glslang has one of the other two when it generates code.
  void let_glslang_validate(const Parameter& parameter) {
    if (shader_.is_es || shader_.version >= first_with_arb_names) return;
    declare(
        fmt::format("// For validation by glslang. Drivers skip this group.\n"
                    "#if defined(GL_EXT_debug_printf) && !defined(GL_SPIRV) && !defined(VULKAN)\n"
                    "#define {} 0\n#endif\n",
                    parameter.arb_name));
  }

  std::string uniform(std::string name) {
    declare(uniform_declaration(name));
    return name;
  }

  std::string uniform_declaration(std::string_view name) const {
    return fmt::format("uniform {} {};\n", int_type_, name);
  }

  std::string attribute(const std::string& name) {
    if (shader_.version < 130 && lowering_.semantics == Semantics::opengl) {
      declare(fmt::format("attribute float {};\n", name));
      return fmt::format("int({})", name);
    }
    // Vulkan GLSL as text must give a location. This is the last that every device has.
    const bool needs_location =
        lowering_.semantics == Semantics::vulkan && row_of(lowering_.options.target).is_glsl();
    std::optional<std::uint32_t> location = link::chosen_location(lowering_.options, name);
    if (lowering_.semantics == Semantics::opengl &&
        !text_has_locations(shader_, lowering_.options.target)) {
      location.reset();
    }
    if (needs_location) location = location.value_or(15);
    declare(fmt::format("{}in {} {};\n",
                        location ? fmt::format("layout(location = {}) ", *location) : "", int_type_,
                        name));
    return name;
  }

  std::string push_constant(const std::string& name) {
    if (push_constants_.empty() && lowering_.push_constant_offset != 0) {
      push_constants_ = fmt::format("layout(offset = {}) ", lowering_.push_constant_offset);
    }
    push_constants_ += fmt::format("{} {}; ", int_type_, name);
    const std::size_t block = push_constant_block(shader_);
    if (block == shader_.size()) return name;
    // A function, because the block may come later than the read, or be hidden there.
    const Spelling instance = shader_[shader_.closer_of(block) + 1];
    const std::string call = fmt::format("esslc_read_{}()", name);
    declare(fmt::format("{} {};\n", int_type_, call));
    vertex_.append(fmt::format("{} {} {{ return {}{}; }}\n", int_type_, call,
                               is_name(instance) ? std::string(instance) + '.' : "", name));
    return call;
  }

  // A stage may have only one such block.
  void declare_push_constants() {
    const std::size_t own = push_constant_block(shader_);
    if (own == shader_.size()) {
      return declare(fmt::format("layout(push_constant) uniform {} {{ {}}};\n", draw_block_name,
                                 push_constants_));
    }
    for (Rewrite& stage : stages_) {
      const std::size_t block = push_constant_block(stage.shader);
      if (block == stage.shader.size() || stage.shader[block - 1] != shader_[own - 1]) continue;
      stage.surround(stage.shader.closer_of(block), stage.shader.closer_of(block), push_constants_,
                     "");
    }
  }

  void declare(std::string_view lines) { vertex_.declare_before(first_read_, lines); }

  std::string_view extension_of(const Parameter& parameter) const {
    return shader_.is_es ? row_of(parameter.extension).name : arb_extension;
  }
  std::string_view spelling_of(const Parameter& parameter) const {
    return shader_.is_es ? parameter.name : parameter.arb_name;
  }

  std::span<Rewrite> stages_;
  Rewrite& vertex_;
  const Shader& shader_;
  const DrawLowering& lowering_;
  std::string_view int_type_;
  std::size_t first_read_ = shader_.size();
  std::string push_constants_;
};

}  // namespace

std::vector<Reads> find_reads(const Shader& shader, Diagnostics& diagnostics) {
  std::vector<Reads> found;
  if (shader.stage != Stage::vertex) return found;
  for (const Parameter& parameter : draw_parameter_rows) {
    Reads reads{&parameter};
    for (const std::string_view spelling : {parameter.name, parameter.arb_name}) {
      const std::vector<std::size_t> tokens = shader.find_all(spelling);
      if (!tokens.empty()) check_enabled(shader, parameter, tokens.front(), diagnostics);
      reads.tokens.insert(reads.tokens.end(), tokens.begin(), tokens.end());
    }
    std::ranges::sort(reads.tokens);
    if (!reads.tokens.empty()) found.push_back(std::move(reads));
  }
  return found;
}

DrawIdMode draw_id_mode(const Options& options, Api api) {
  const bool keeps_native = options.draw_id == DrawIdMode::automatic && api == Api::vulkan &&
                            !row_of(options.target).lacks(Gap::draw_parameters);
  return keeps_native ? DrawIdMode::native : options.draw_id;
}

void check_mesh_draw_id(const Shader& shader, DrawIdMode mode, Diagnostics& diagnostics) {
  if (shader.stage != Stage::task && shader.stage != Stage::mesh) return;
  if (mode != DrawIdMode::uniform && mode != DrawIdMode::attribute) return;
  const Parameter& draw_id = draw_parameter_rows[0];
  const std::size_t read = std::min(shader.find(draw_id.name), shader.find(draw_id.arb_name));
  if (read == shader.size()) return;
  diagnostics.report(rules::glsl_option_refused, shader.location(read),
                     fmt::format("--draw-id {}", name_of(mode)),
                     "only a vertex shader's draw ID is replaced");
}

std::vector<Start> starts_read_by(const Shader& shader, Target target) {
  if (!row_of(target).has(Convention::vertex_id_from_zero) || shader.stage != Stage::vertex) {
    return {};
  }
  std::vector<Start> starts = {
      {"gl_VertexID", first_vertex_name},
      {"gl_VertexIndex", first_vertex_name},
      {"gl_InstanceIndex", first_instance_name},
  };
  std::erase_if(starts, [&](const Start& start) { return !shader.has(start.counter); });
  return starts;
}

std::optional<Dialect> dialect_of(const Shader& shader, Semantics semantics) {
  if (semantics != Semantics::opengl) return std::nullopt;
  return Dialect{shader.version, shader.is_es};
}

void lower_draw_parameters(std::span<Rewrite> stages, std::span<const Reads> reads,
                           const DrawLowering& lowering) {
  for (Rewrite& stage : stages) {
    drop_directives(stage);
    rename_clashes(stage, lowering.options);
  }
  Lowering(stages, lowering).run(reads);
}

bool may_clash(std::string_view name, const Options& options) {
  return name.starts_with(renaming_prefix) || name == options.draw_id_name;
}

std::string native_name(const Parameter& parameter) {
  return fmt::format("esslc_Native{}", parameter.name.substr(3));
}

std::string declare_vulkan_builtin(Rewrite& rewrite, const Parameter& parameter) {
  if (has_core_parameters(rewrite.shader)) return std::string(parameter.name);
  if (!rewrite.shader.is_es && rewrite.shader.version >= first_with_arb_names) {
    rewrite.add_directives(fmt::format("#extension {} : require\n", arb_extension));
    return std::string(parameter.arb_name);
  }
  // glslang has no such variable in older versions, so it is declared
  // by the numbers of SPIR-V: the DrawParameters capability, the BuiltIn decoration, and DrawIndex,
  // BaseVertex and BaseInstance.
  constexpr int capability = 4427;
  constexpr int decoration = 11;
  constexpr int builtins[] = {4426, 4424, 4425};
  std::string name = native_name(parameter);
  rewrite.add_directives("#extension GL_EXT_spirv_intrinsics : require\n");
  rewrite.declare_before(
      rewrite.shader.first_declaration(),
      fmt::format("spirv_decorate(capabilities = [{}], {}, {}) in highp int {};\n", capability,
                  decoration, builtins[&parameter - draw_parameter_rows], name));
  return name;
}

}  // namespace esslc::foreign
