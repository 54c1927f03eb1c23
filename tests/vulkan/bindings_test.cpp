// The documented rules for locations and bindings, as reflection reports them.

#include <doctest/doctest.h>

#include <algorithm>

#include <esslc/bridge.h>

#include "tests/support/reflection_text.h"
#include "tests/vulkan/programs.h"

namespace esslc::test {
namespace {

// "name:number" for each entry that has a number.
template <class Entry, class Number>
std::string listed(const std::vector<Entry>& entries, const Number& number_of) {
  std::string text;
  for (const Entry& entry : entries) {
    if (const std::optional<std::uint32_t> number = number_of(entry)) {
      text += (text.empty() ? "" : " ") + entry.output_name + ':' + std::to_string(*number);
    }
  }
  return text;
}

template <class Entry>
std::string locations(const std::vector<Entry>& entries) {
  return listed(entries, [](const Entry& entry) { return entry.location; });
}

// The set times 100, plus the binding.
template <class Entry>
std::string bindings(const std::vector<Entry>& entries) {
  return listed(entries, [](const Entry& entry) -> std::optional<std::uint32_t> {
    if (!entry.binding) return {};
    return entry.binding->set * 100 + entry.binding->binding;
  });
}

std::string offsets(const Reflection& reflection) {
  return listed(reflection.uniforms, [](const Uniform& uniform) -> std::optional<std::uint32_t> {
    if (!uniform.member) return {};
    return uniform.member->offset;
  });
}

Reflection reflected(const std::string& name, Options options = {.target = Target::spirv}) {
  options.profile = Profile::gles;
  return translate_named(name, options).reflection;
}

Reflection reflected_alone(const std::string& file) {
  const Result result =
      translate({file, shader_text(file)}, {.target = Target::spirv, .reflect = true});
  REQUIRE(result.ok);
  return result.reflection;
}

TEST_CASE("attributes fill the locations that the shader leaves free") {
  CHECK(locations(reflected("varyings").attributes) == "shear:2 position:1 counts:0 model:5");
}

TEST_CASE("the varyings that are read follow one another by name") {
  CHECK(locations(reflected("varyings").varyings) ==
        "surface.normal:6 surface.frame:7 panels[0]:2 ids:0 weights[0]:9 never_written:1");
}

TEST_CASE("too many varyings share locations") {
  const std::vector<Varying> varyings = reflected("many_varyings").varyings;
  CHECK(locations(varyings) == "singles[0]:0 triples[0]:0 lefts[0]:20 rights[0]:20");
  CHECK(varyings[0].component == 3);
  CHECK(varyings[3].component == 2);
}

TEST_CASE("both stages share one block of loose uniforms") {
  const Reflection reflection = reflected("multi_draw");
  REQUIRE(reflection.blocks.size() == 1);
  CHECK(reflection.blocks[0].holds_loose_uniforms);
  CHECK(reflection.blocks[0].size == 96);
  CHECK(offsets(reflected("uniforms"))
            .starts_with("only_here:0 in_both:16 pair:32 choices:48 switches[0]:64 turns[0]:128"));
}

TEST_CASE("what OpenGL would supply comes last in that block") {
  const Reflection reflection = reflected("faces", {.target = Target::spirv, .flip_y = true});
  CHECK(offsets(reflection) ==
        "esslc_DepthRange.near:0 esslc_DepthRange.far:4 esslc_DepthRange.diff:8 "
        "esslc_FramebufferHeight:16");
  CHECK(std::ranges::count(reflection.uniforms, "", &Uniform::duty) == 0);
}

TEST_CASE("blocks come first, then samplers, from where the options say") {
  CHECK(bindings(reflected("blocks").blocks) ==
        "Camera:0 Scene:1 Light[0]:2 Light[1]:3 Light[2]:4");
  CHECK(bindings(reflected("sampler_structs").uniforms)
            .starts_with("layers[0].masks[0]:1 layers[0].maps.albedo:2"));
  const Reflection moved = reflected(
      "keywords", {.target = Target::spirv,
                   .bindings = {.uniform_set = 1, .first_uniform_binding = 4, .sampler_set = 2}});
  CHECK(bindings(moved.blocks) == "cbuffer:105 esslc_Uniforms:104");
  CHECK(bindings(moved.uniforms) == "Texture2D:200");
}

TEST_CASE("stages on their own take the even and the odd bindings") {
  CHECK(bindings(reflected_alone("blocks.vert").blocks) == "Camera:0");
  CHECK(bindings(reflected_alone("keywords.frag").blocks) == "cbuffer:1");
  CHECK(bindings(reflected_alone("keywords.frag").uniforms) == "Texture2D:3");
  CHECK(locations(reflected_alone("many_varyings.vert").varyings) ==
        locations(reflected_alone("many_varyings.frag").varyings));
}

TEST_CASE("the draw parameters have fixed offsets") {
  const Reflection reflection = reflected("bases");
  REQUIRE(reflection.draw_parameters.size() == 3);
  for (std::uint32_t i = 0; i < 3; ++i) {
    CHECK(reflection.draw_parameters[i].source == DrawParameter::Source::push_constant);
    CHECK(reflection.draw_parameters[i].offset == 4 * i);
  }
  CHECK(reflection.pipeline->push_constant_size == 12);
}

TEST_CASE("the device's features") {
  CHECK(reflected("window").pipeline->device_features.empty());
  CHECK(reflected("extensions").pipeline->device_features ==
        std::vector<std::string>{"dualSrcBlend", "multiview", "sampleRateShading",
                                 "shaderClipDistance", "shaderCullDistance"});
}

bool has(const Result& stage, std::string_view text) {
  return stage.output.find(text) != std::string::npos;
}

TEST_CASE("the draw ID's slot can be chosen, and blocks keep clear of it") {
  for (const Target target : {Target::hlsl, Target::msl}) {
    const bool is_hlsl = target == Target::hlsl;
    CHECK(reflected("multi_draw", {.target = target}).draw_parameters[0].slot == 1);
    const ProgramResult program =
        translate_named("multi_draw", {.target = target, .bindings = {.draw_id_slot = 0}});
    CHECK(program.reflection.draw_parameters[0].slot == 0);
    CHECK(program.reflection.blocks[0].binding->slot == 1);
    CHECK(has(program.vertex, is_hlsl ? "esslc_Draw : register(b0)" : "esslc_D [[buffer(0)]]"));
    CHECK(has(program.vertex, is_hlsl ? "esslc_Uniforms : register(b1)" : "esslc_U [[buffer(1)]]"));
  }
}

TEST_CASE("HLSL adds the first vertex to SV_VertexID") {
  const ProgramResult program = translate_named("faces", {.target = Target::hlsl});
  REQUIRE(program.reflection.draw_parameters.size() == 1);
  CHECK(program.reflection.draw_parameters[0].builtin == "gl_VertexID");
  CHECK(program.reflection.draw_parameters[0].offset == 12);
  CHECK(has(program.vertex, "gl_VertexIndex + esslc_D_esslc_FirstVertex"));
}

TEST_CASE("an array of samplers takes a slot for each, and the stages share when slots are short") {
  const auto slots_with = [](int count) {
    const std::string fragment = "uniform sampler2D maps[" + std::to_string(count) +
                                 "], last; void main() { gl_FragColor = texture2D(maps[0], "
                                 "vec2(0)) + texture2D(last, vec2(0)); }";
    return bindings(
        translate_program(
            {"uniform sampler2D first; void main() { gl_Position = texture2D(first, vec2(0)); }",
             fragment},
            {.target = Target::msl})
            .reflection.uniforms);
  };
  CHECK(slots_with(14) == "first:0 maps[0]:1 last:15");
  CHECK(slots_with(15) == "first:0 maps[0]:0 last:15");
}

TEST_CASE("reflection follows the names that the bridge changes") {
  const Reflection hlsl = reflected("keywords", {.target = Target::hlsl});
  CHECK(offsets(hlsl) ==
        "constant.esslc_matrix:0 constant.esslc_float2:8 esslc_cbuffer.esslc_register:0 "
        "esslc_cbuffer.level:4");
  CHECK(locations(hlsl.attributes) == "position:0 esslc_line:1");
  CHECK(std::ranges::count(hlsl.renamed, "linear", &RenamedName::name) == 1);
  CHECK(offsets(reflected("keywords", {.target = Target::msl})).starts_with("esslc_constant."));
}

TEST_CASE("a name that only GLSL reserves is kept, as reflection says") {
  const ProgramResult program = translate_program(
      {shader_text("plain100.vert"),
       "uniform sampler2D bitCount; void main() { gl_FragColor = texture2D(bitCount, vec2(0)); }"},
      {.target = Target::msl});
  CHECK(bindings(program.reflection.uniforms) == "bitCount:0");
  CHECK(has(program.fragment, "> bitCount [[texture(0)]]"));
}

TEST_CASE("only HLSL that samples integers needs the samplers' states") {
  const Reflection hlsl = reflected("integer_textures", {.target = Target::hlsl});
  CHECK(bindings(hlsl.blocks) == "esslc_Samplers:0");
  CHECK(offsets(hlsl) == "esslc_States[0]:0 esslc_States[2]:32 esslc_States[3]:48");
  CHECK(hlsl.uniforms.back().name == "esslc_Samplers.layers");
  CHECK(reflected("integer_textures", {.target = Target::msl}).blocks.empty());

  const std::string fetches = R"(#version 300 es
    uniform lowp isampler2D ids; out lowp ivec4 id;
    void main() { id = texelFetch(ids, ivec2(0), 0); })";
  CHECK(translate_program({shader_text("plain.vert"), fetches}, {.target = Target::hlsl})
            .reflection.blocks.empty());
}

TEST_CASE("MSL has sized points") {
  const ProgramResult program = translate_named("points", {.target = Target::msl});
  CHECK(has(program.vertex, "[[point_size]]"));
  CHECK(has(program.fragment, "[[point_coord]]"));
  CHECK(has(program.fragment, "1.0 - "));
}

TEST_CASE("HLSL's descriptors have the draw's buffer, and slots for each kind") {
  const ProgramResult program = translate_program(
      {"#extension GL_ANGLE_multi_draw : require\nuniform vec4 p; void main() { gl_Position = p * "
       "float(gl_DrawID); }",
       "uniform sampler2D map; void main() { gl_FragColor = texture2D(map, vec2(0)); }"},
      {.target = Target::hlsl});
  CHECK(
      test::listed(program.reflection.descriptors) ==
      "0.0 combined_image_sampler map in fragment; 0.0 uniform_buffer esslc_Uniforms 16 in vertex; "
      "0.1 uniform_buffer esslc_Draw 16 in vertex");
}

TEST_CASE("other GLSL has more kinds of descriptor, and an array of blocks is one") {
  const Result result = Compiler(bridge()).check({"a.comp", R"(#version 450
layout(binding = 0) uniform Weights { vec4 w; } weights[3];
layout(binding = 1) buffer Sums { vec4 sum; };
layout(binding = 2, rgba8) uniform image2D picture;
layout(binding = 3) uniform samplerBuffer table;
layout(set = 1, binding = 1) uniform texture2D maps[2];
layout(set = 1, binding = 0) uniform sampler nearest;
void main() {
  sum = weights[2].w + imageLoad(picture, ivec2(0)) + texelFetch(table, 0) + texture(sampler2D(maps[1], nearest), vec2(0));
})"},
                                                 {.target = Target::spirv, .reflect = true});
  CHECK(test::listed(result.reflection.descriptors) ==
        "0.0 uniform_buffer Weights[0] x3 16 in compute; 0.1 storage_buffer Sums 16 in compute; "
        "0.2 storage_image picture in compute; 0.3 uniform_texel_buffer table in compute; "
        "1.0 sampler nearest in compute; 1.1 sampled_image maps[0] x2 in compute");
}

}  // namespace
}  // namespace esslc::test
