#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <vector>

#include <esslc/compiler.h>

#include "tests/support/reflection_text.h"
#include "translator/base/format.h"

namespace esslc::test {
namespace {

constexpr std::string_view empty_main = "void main() {}";

std::string with_preamble(std::string_view text) {
  return fmt::format(
      "#version 300 es\n#extension GL_ANGLE_multi_draw : enable\n"
      "#extension GL_ANGLE_clip_cull_distance : enable\n"
      "#extension GL_EXT_blend_func_extended : enable\nprecision highp float;{}",
      text);
}

ProgramResult to_wgsl(std::string_view vertex, std::string_view fragment, Options options = {}) {
  options.target = Target::wgsl;
  options.reflect = true;
  ProgramResult result = Compiler().translate({"a.vert", with_preamble(vertex)},
                                              {"a.frag", with_preamble(fragment)}, options);
  REQUIRE(result.ok);
  return result;
}

PipelineState state_of(std::string_view vertex, std::string_view fragment,
                       const Options& options = {}) {
  return *to_wgsl(vertex, fragment, options).reflection.pipeline;
}

// One entry to a line.
std::string entries_of(const PipelineState& state) {
  std::string text;
  for (const LayoutEntry& entry : state.layout_entries) {
    text +=
        fmt::format("{}.{} {}{} {}: {}", entry.set, entry.binding, entry.stages.vertex ? "v" : "",
                    entry.stages.fragment ? "f" : "", entry.name, entry.type);
    if (entry.kind == LayoutEntry::Kind::texture) text += ' ' + entry.view_dimension;
    if (entry.kind == LayoutEntry::Kind::buffer) {
      text += ' ' + std::to_string(entry.min_binding_size);
    }
    text += entry.has_dynamic_offset ? " dynamic\n" : "\n";
  }
  return text;
}

std::string limits_of(const PipelineState& state) {
  std::string text;
  for (const DeviceLimit& limit : state.device_limits) {
    text += fmt::format("{} {};", limit.name, limit.value);
  }
  return text;
}

TEST_CASE("WebGPU's layouts have each buffer, texture and sampler, with its type") {
  const ProgramResult result = to_wgsl(
      R"(uniform sampler2D bones; uniform Camera { mat4 view; };
         vec4 bone(sampler2D from) { return texelFetch(from, ivec2(gl_DrawID), 0); }
         void main() { gl_Position = view * bone(bones); })",
      R"(uniform vec3 at; uniform sampler2D maps[2]; uniform lowp samplerCubeShadow lamp;
         uniform lowp isamplerCube ids; out vec4 colour;
         vec4 read(sampler2D map) { return texture(map, at.xy); }
         void main() { colour = read(maps[1]) * texture(lamp, at.xyzz) * vec4(texture(ids, at)); })",
      {.bindings = {.uniform_set = 1}});
  CHECK(entries_of(*result.reflection.pipeline) ==
        "0.0 v bones: unfilterable-float 2d\n0.1 v bones: filtering\n"
        "0.2 f maps[0]: float 2d\n0.3 f maps[1]: float 2d\n"
        "0.4 f maps[0]: filtering\n0.5 f maps[1]: filtering\n"
        "0.6 f lamp: depth cube\n0.7 f lamp: comparison\n"
        "0.8 f ids: sint 2d-array\n0.9 f ids: non-filtering\n"
        "1.0 f esslc_Uniforms: uniform 16\n1.1 v Camera: uniform 64\n"
        "1.2 v esslc_Draw: uniform 16 dynamic\n1.3 f esslc_Samplers: uniform 16\n");
  CHECK(limits_of(*result.reflection.pipeline) == "");
  const Uniform& maps = *std::ranges::find(result.reflection.uniforms, "maps[0]", &Uniform::name);
  CHECK(maps.binding->binding == 2);
  CHECK(maps.binding->sampler_binding == 4);
}

TEST_CASE("a WGSL stage on its own keeps to its half of the bindings") {
  const std::string text = with_preamble(
      "uniform sampler2D maps[2]; out vec4 colour; void main() { colour = texture(maps[1], "
      "vec2(0)); }");
  const Result result = translate({"a.frag", text}, {.target = Target::wgsl, .reflect = true});
  CHECK(entries_of(*result.reflection.pipeline) ==
        "0.1 f maps[0]: float 2d\n0.3 f maps[1]: float 2d\n"
        "0.5 f maps[0]: filtering\n0.7 f maps[1]: filtering\n");
  CHECK(result.output.find("@binding(7) var maps_1_sampler:") != std::string::npos);
}

TEST_CASE("each vertex input has a format, and each colour a type") {
  const PipelineState state = state_of(
      R"(layout(location = 2) in uvec2 cell; in mat2x3 frame;
         void main() { gl_Position = vec4(frame * vec2(cell), gl_DrawID); })",
      "layout(location = 1) out ivec2 ids[2]; void main() { ids[0] = ivec2(1); }",
      {.draw_id = DrawIdMode::attribute});
  std::string text;
  for (const VertexAttribute& each : state.vertex_attributes) {
    text += fmt::format("{} {} {};", each.shader_location, each.name, each.format);
  }
  for (const ColorTarget& each : state.color_targets) {
    text += fmt::format("{} {};", each.location, each.sample_type);
  }
  CHECK(text ==
        "2 cell uint32x2;0 frame float32x3;1 frame float32x3;3 esslc_DrawID sint32;1 sint;2 sint;");
}

TEST_CASE("gl_InstanceID asks a WebGPU host for the first instance") {
  const Reflection reflection =
      to_wgsl("void main() { gl_Position = vec4(gl_InstanceID); }", empty_main).reflection;
  REQUIRE(reflection.draw_parameters.size() == 1);
  CHECK(reflection.draw_parameters[0].builtin == "gl_BaseInstance");
  CHECK(reflection.draw_parameters[0].source == DrawParameter::Source::constant_buffer);
  CHECK(reflection.draw_parameters[0].offset == 8);
  CHECK(listed(reflection.blocks) == "esslc_Draw 16 binding 0.0");
}

TEST_CASE("what a default WebGPU device lacks is listed") {
  const PipelineState state =
      state_of("out vec4 many[15]; void main() { gl_ClipDistance[4] = 1.0; }",
               R"(in vec4 many[15]; uniform sampler2D maps[17];
         layout(location = 0) out vec4 colour; layout(location = 0, index = 1) out vec4 weight;
         void main() { colour = weight = texture(maps[0], many[0].xy); })",
               {.bindings = {.sampler_set = 4}});
  CHECK(state.device_features ==
        std::vector<std::string>{"clip-distances", "dual-source-blending"});
  CHECK(limits_of(state) ==
        "maxBindGroups 5;maxSampledTexturesPerShaderStage 17;maxSamplersPerShaderStage 17;"
        "maxInterStageShaderVariables 17;");
}

TEST_CASE("small varyings share locations before they pass WebGPU's limit") {
  const PipelineState state = state_of(
      "out float a[12], b[12]; void main() {}",
      "in float a[12], b[12]; out vec4 colour; void main() { colour = vec4(a[0] + b[11]); }");
  CHECK(limits_of(state) == "");
}

}  // namespace
}  // namespace esslc::test
