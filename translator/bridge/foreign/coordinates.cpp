#include "translator/bridge/foreign/coordinates.h"

#include <algorithm>

#include "translator/base/format.h"
#include "translator/bridge/foreign/draw_parameters.h"
#include "translator/rules/foreign.h"

namespace esslc::foreign {
namespace {

// A mesh shader has no one place at which its positions are finished, so each store converts its
// own.
void convert_stored(Rewrite& rewrite, std::size_t position, Diagnostics& diagnostics) {
  const Shader& shader = rewrite.shader;
  const std::size_t end = shader.end_of_expression(position);
  if (shader[position + 1] == "=" && shader[end] == ";") {
    rewrite.surround(position + 2, end - 1, "esslc_to_target(", ")");
  } else {
    diagnostics.report(rules::glsl_not_converted, shader.location(position), "gl_Position",
                       "in a mesh shader it must be assigned whole, and never read");
  }
}

// A vertex shader cannot know whether it is the last before the rasteriser. So each stage that may
// be converts its position, and each that may follow such a stage converts its inputs back.
void convert_position(Rewrite& rewrite, bool converts_depth, bool negates_y,
                      Diagnostics& diagnostics) {
  const Shader& shader = rewrite.shader;
  const std::string_view sign = negates_y ? "-" : "";
  const auto define = [&](std::string_view name, std::string_view depth) {
    rewrite.declare_before(
        shader.first_declaration(),
        fmt::format("highp vec4 {}(highp vec4 p) {{ return vec4(p.x, {}p.y, {}, p.w); }}\n", name,
                    sign, converts_depth ? depth : "p.z"));
  };
  define("esslc_to_target", "(p.z + p.w) * 0.5");
  define("esslc_from_target", "p.z * 2.0 - p.w");
  constexpr std::string_view convert = "gl_Position = esslc_to_target(gl_Position)";

  const bool wraps_main = shader.stage == Stage::vertex || shader.stage == Stage::tess_evaluation;
  if (wraps_main) rewrite.append(fmt::format("void main() {{ esslc_main(); {}; }}\n", convert));
  for (std::size_t i = 0; i + 1 < shader.size(); ++i) {
    const std::size_t closer = shader.closer_of(i + 1);
    if (wraps_main && shader[i] == "main" && shader[i + 1] == "(") {
      rewrite.replace(i, "esslc_main");
    } else if (shader.stage == Stage::mesh) {
      if (shader[i - 1] == "." && shader[i] == "gl_Position") {
        convert_stored(rewrite, i, diagnostics);
      }
    } else if (!wraps_main && shader[i] == "gl_in" && shader[closer + 2] == "gl_Position") {
      rewrite.surround(i, closer + 2, "esslc_from_target(", ")");
    } else if (shader.stage == Stage::geometry &&
               shader[i].is_one_of("EmitVertex", "EmitStreamVertex")) {
      rewrite.surround(i, closer, fmt::format("({}, ", convert),
                       ", gl_Position = esslc_from_target(gl_Position))");
    }
  }
}

// A function, so that the height can come last among the uniforms.
void turn_frag_coord(Rewrite& rewrite, Api api) {
  const Shader& shader = rewrite.shader;
  std::vector<std::size_t> reads = shader.find_all("gl_FragCoord");
  std::erase_if(reads, [&](std::size_t index) { return shader.follows_type(index); });
  if (reads.empty()) return;
  for (const std::size_t index : reads) rewrite.replace(index, "esslc_frag_coord()");
  rewrite.declare_before(reads.front(), "highp vec4 esslc_frag_coord();\n");
  rewrite.append(api == Api::vulkan ? fmt::format("uniform {} {{ highp float {}; }};\n",
                                                  loose_block_name, height_name)
                                    : fmt::format("uniform highp float {};\n", height_name));
  rewrite.append(
      fmt::format("highp vec4 esslc_frag_coord() {{ highp vec4 p = gl_FragCoord; "
                  "return vec4(p.x, {} - p.y, p.zw); }}\n",
                  height_name));
}

// The host draws once for each view. A function, so that the index comes after the user's uniforms.
void take_view_from_uniform(Rewrite& rewrite) {
  const std::size_t first_read = rewrite.shader.find("gl_ViewID_OVR");
  if (first_read == rewrite.shader.size()) return;
  rewrite.replace_all("gl_ViewID_OVR", "esslc_view_id()");
  rewrite.declare_before(first_read, "highp uint esslc_view_id();\n");
  rewrite.append(fmt::format(
      "uniform highp uint {0};\nhighp uint esslc_view_id() {{ return {0}; }}\n", view_index_name));
}

// The tokens do not tell which calls of an overloaded function are of the built-in one.
bool refuse_overload(const Shader& shader, std::string_view name, Diagnostics& diagnostics) {
  if (!shader.declares_function(name)) return false;
  diagnostics.report(rules::glsl_not_converted, shader.location(shader.find(name)), name,
                     "the shader overloads it");
  return true;
}

void negate_derivatives(Rewrite& rewrite, Diagnostics& diagnostics) {
  const Shader& shader = rewrite.shader;
  for (const std::string_view name : {"dFdy", "dFdyFine", "dFdyCoarse"}) {
    if (refuse_overload(shader, name, diagnostics)) continue;
    for (const std::size_t index : shader.find_all(name)) {
      if (shader[index + 1] == "(") rewrite.surround(index, shader.closer_of(index + 1), "(-", ")");
    }
  }
}

// HLSL counts the offset in whole sixteenths of a pixel.
void correct_offsets(Rewrite& rewrite, const Options& options, Diagnostics& diagnostics) {
  const Shader& shader = rewrite.shader;
  const bool is_snapped = row_of(options.target).has(Convention::offsets_in_sixteenths);
  if ((!is_snapped && !options.flip_y) ||
      refuse_overload(shader, "interpolateAtOffset", diagnostics)) {
    return;
  }
  const std::string before =
      fmt::format(", {}(vec2({}) * vec2(1, {}) * (", is_snapped ? "floor" : "", is_snapped ? 16 : 1,
                  options.flip_y ? -1 : 1);
  for (const std::size_t index : shader.find_all("interpolateAtOffset")) {
    if (shader[index + 1] != "(") continue;
    rewrite.replace(shader.end_of_expression(index + 2), before);
    rewrite.replace(shader.closer_of(index + 1), ")))");
  }
}

// `flip_y` turns the picture over in memory, so all that is measured along y must be turned back.
void correct_fragment_inputs(Rewrite& rewrite, Api api, const Options& options,
                             Diagnostics& diagnostics) {
  const Shader& shader = rewrite.shader;
  const bool is_opengl = api != Api::vulkan;
  // Only OpenGL counts a point's t against the rows, and can be told to count gl_FragCoord so.
  const bool counts_from_last_row =
      is_opengl && shader.find_in_layout("origin_upper_left") != shader.size();
  if (options.flip_y != counts_from_last_row) turn_frag_coord(rewrite, api);
  if (options.flip_y != is_opengl) {
    rewrite.replace_all("gl_PointCoord", "vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)");
  }
  correct_offsets(rewrite, options, diagnostics);
  if (!options.flip_y) return;
  rewrite.replace_all("gl_SamplePosition", "vec2(gl_SamplePosition.x, 1.0 - gl_SamplePosition.y)");
  negate_derivatives(rewrite, diagnostics);
}

// Only HLSL's count leaves out the base instance, as OpenGL's does.
void subtract_base_instance(Rewrite& rewrite) {
  if (!rewrite.shader.has("gl_InstanceID")) return;
  const auto* base = std::ranges::find(draw_parameter_rows, BuiltinVariable::base_instance,
                                       &DrawParameterRow::builtin);
  rewrite.replace_all("gl_InstanceID", fmt::format("(gl_InstanceIndex - {})",
                                                   declare_vulkan_builtin(rewrite, *base)));
}

}  // namespace

void correct_coordinates(Rewrite& rewrite, Api api, const Options& options,
                         Diagnostics& diagnostics) {
  const Shader& shader = rewrite.shader;
  const bool is_opengl = api != Api::vulkan;
  const TargetRow& target = row_of(options.target);
  if (is_opengl && target.lacks(Gap::view_index)) take_view_from_uniform(rewrite);
  if (shader.stage == Stage::fragment) {
    return correct_fragment_inputs(rewrite, api, options, diagnostics);
  }
  const bool negates_y = target.has(Convention::first_row_at_top) != options.flip_y;
  const bool places_vertices = shader.stage <= Stage::geometry || shader.stage == Stage::mesh;
  if ((is_opengl || negates_y) && places_vertices && shader.has("gl_Position")) {
    convert_position(rewrite, is_opengl, negates_y, diagnostics);
  }
  if (is_opengl && shader.stage == Stage::vertex && target.has(Convention::instance_id_from_base)) {
    subtract_base_instance(rewrite);
  }
}

void default_point_size(Rewrite& rewrite) {
  const Shader& shader = rewrite.shader;
  if (shader.stage != Stage::vertex || shader.has("gl_PointSize") || shader.has("gl_PerVertex")) {
    return;
  }
  for (const std::size_t name : shader.find_all("main")) {
    if (shader[name + 1] != "(") continue;
    const std::size_t brace = shader.next(name + 1);
    if (shader[brace] == "{") rewrite.surround(brace, brace, "", " gl_PointSize = 1.0;");
  }
}

}  // namespace esslc::foreign
