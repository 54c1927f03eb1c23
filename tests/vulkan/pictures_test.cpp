// Vulkan, and HLSL in a stand-in for Direct3D, draw what OpenGL draws.

#include <doctest/doctest.h>

#include "tests/vulkan/comparison.h"

namespace esslc::test {
namespace {

// Six squares of 4 by 4 pixels, side by side. Some draws are empty, and some have instances.
Scene batch() {
  Scene scene{.positions = {},
              .draws = {{6, 6}, {0, 0}, {0, 6, 3}, {12, 12, 2}, {0, 6, 0}, {30, 6}}};
  for (int square = 0; square < 6; ++square) {
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
      const auto x = static_cast<float>(square + corner % 2);
      scene.positions.push_back({x / 4 - 1, corner < 2 ? -1 : -0.75F, 0, 1});
    }
  }
  return scene;
}

// Two triangles that cross in depth, and have opposite windings. Their near and far corners are
// clipped, and no edge runs through a pixel's centre.
Scene crossing_triangles() {
  return {.positions = {{-0.91F, -0.83F, -1.4F, 1},
                        {0.93F, -0.61F, 0.7F, 1},
                        {-0.22F, 0.94F, 0.1F, 1},
                        {-0.96F, 0.33F, 1.3F, 1},
                        {0.87F, 0.79F, -0.6F, 1},
                        {0.41F, -0.97F, -0.2F, 1}},
          .draws = {{0, 6}},
          .tests_depth = true};
}

TEST_CASE("a multi-draw is the same wherever the draw ID lives (needs shaderDrawParameters)") {
  Scene scene = batch();
  scene.draws[3].base_instance = 5;
  for (const bool is_indexed : {false, true}) {
    scene.is_indexed = is_indexed;
    Comparison("multi_draw", scene)
        .on_both()
        .on(Target::spirv, {.draw_id = DrawIdMode::native})
        .on_both({.draw_id = DrawIdMode::attribute})
        .on_both({.flip_y = true, .bindings = {.draw_id_slot = 0}});
  }
}

TEST_CASE("gl_BaseVertex and gl_BaseInstance (needs shaderDrawParameters)") {
  Scene scene = batch();
  scene.is_indexed = true;
  scene.draws[2].base_instance = 3;
  scene.draws[5].base_instance = 7;
  Comparison("bases", scene).on_both().on(Target::spirv, {.draw_id = DrawIdMode::native});
}

TEST_CASE("gl_FragCoord and dFdy") { Comparison("window").on_both().on_both({.flip_y = true}); }

TEST_CASE("gl_FragCoord and dFdy in another version of GLSL") {
  ProgramText text = program_named("window");
  for (std::string* stage : {&text.vertex, &text.fragment}) {
    stage->replace(stage->find("300"), 3, "310");
  }
  Comparison(text).on_both().on_both({.flip_y = true});
}

TEST_CASE("gl_PointCoord (needs largePoints)") {
  const Scene points{.positions = {{-0.5F, -0.25F, 0, 1}, {0.5F, 0.5F, 0, 1}},
                     .draws = {{0, 2}},
                     .has_points = true};
  Comparison("points", points).on(Target::spirv).on(Target::spirv, {.flip_y = true});
}

TEST_CASE("gl_FrontFacing, flat varyings, depth and its range") {
  Scene scene = crossing_triangles();
  scene.near = 0.25F;
  scene.far = 0.75F;
  Comparison("faces", scene).on_both().on_both({.flip_y = true});
}

TEST_CASE("gl_FragDepth") { Comparison("frag_depth", crossing_triangles()).on_both(); }

TEST_CASE("textures") {
  Comparison("textures").on_both().on(Target::spirv, {.flip_y = true});
  Comparison("shadows").on_both();
}

TEST_CASE("rectangle textures in another version of GLSL") {
  const ProgramText with_rectangles{
      "#version 400\nin vec4 position;\nvoid main() { gl_Position = position; }", R"(#version 400
uniform sampler2D flat_one;
uniform sampler2DRect image, pair[2];
uniform sampler2DRectShadow depth;
out vec4 colour;
vec4 look(sampler2DRect t, vec2 p) { return textureProj(t, vec4(p * 2, 7, 2)); }
vec4 look(sampler2D t, vec2 p) { return texture(t, p); }
void main() {
  vec2 p = gl_FragCoord.xy / 4;
  colour = (textureOffset(image, p, ivec2(1, 2)) + look(pair[1], p.yx) + look(flat_one, p / 8) +
            texelFetch(pair[0], textureSize(image) - 1 - ivec2(p)) +
            textureGrad(image, p, vec2(2, 0), vec2(0, 2)) + texture(depth, vec3(p, 0.5))) / 6;
})"};
  const ProgramText without{shader_text("plain.vert"), R"(#version 300 es
precision highp float;
uniform highp sampler2D flat_one, image, pair[2];
uniform highp sampler2DShadow depth;
out vec4 colour;
void main() {
  vec2 p = gl_FragCoord.xy / 32.0;
  colour = (textureOffset(image, p, ivec2(1, 2)) + texture(pair[1], p.yx) + texture(flat_one, p) +
            texelFetch(pair[0], 7 - ivec2(p * 8.0), 0) + textureLod(image, p, 1.0) +
            texture(depth, vec3(p, 0.5))) / 6.0;
})"};
  Comparison(without).written_as(with_rectangles).on_both();
}

TEST_CASE("shadow look-ups with a level, a bias and gradients") {
  using enum Sampling::Wrap;
  for (const Sampling& sampling :
       {Sampling{{repeat, mirror, clamp}}, Sampling{{clamp, repeat, clamp}, Sampling::bilinear},
        Sampling{{mirror, clamp, clamp}, Sampling::trilinear, Sampling::greater},
        Sampling{.filter = Sampling::first_level}}) {
    CAPTURE(sampling.filter);
    Comparison("shadow_levels", {.sampling = sampling}).on_both();
  }
  Comparison("shadow_cubes").on_both().on(Target::hlsl, {.flip_y = true});
}

TEST_CASE("integer textures wrap and pick their level") {
  using enum Sampling::Wrap;
  for (const Sampling& sampling :
       {Sampling{{repeat, mirror, clamp}}, Sampling{{clamp, repeat, mirror}},
        Sampling{{mirror, clamp, repeat}, Sampling::first_level}}) {
    CAPTURE(sampling.wraps[0]);
    Comparison("integer_textures", {.sampling = sampling}).on_both();
  }
}

TEST_CASE("samplers in structs, in arrays and in calls") {
  Comparison("sampler_structs")
      .on_both()
      .on(Target::spirv,
          {.bindings = {.uniform_set = 2, .first_uniform_binding = 3, .sampler_set = 1}});
}

// In a struct, glslang does not pack after a matrix as Direct3D does, so it cannot stand in here.
TEST_CASE("uniform blocks") { Comparison("blocks").on(Target::spirv); }

TEST_CASE("row-major matrices") { Comparison("row_major").on_both(); }

TEST_CASE("loose uniforms") { Comparison("uniforms").on_both(); }

TEST_CASE("varyings and attributes of every shape") { Comparison("varyings").on_both(); }

TEST_CASE("more varyings than locations") { Comparison("many_varyings").on(Target::spirv); }

TEST_CASE("operators and control flow") { Comparison("language").on_both(); }

TEST_CASE("arrays and structs in the step or the condition of a loop") {
  Comparison("loop_steps").on_both();
}

TEST_CASE("cases that fall through, and `continue` in a switch") {
  Comparison("switches").on_both();
}

TEST_CASE("overloads, signs and tests for NaN") { Comparison("functions").on_both(); }

TEST_CASE("a loop around a function that discards") { Comparison("discarding_callee").on_both(); }

TEST_CASE("writes through a variable index") { Comparison("indexed_writes").on_both(); }

TEST_CASE("side effects beside samplers") { Comparison("sampler_effects").on_both(); }

TEST_CASE("inverse hyperbolic functions") { Comparison("hyperbolics").on_both(); }

TEST_CASE("a call stays before a later write") { Comparison("call_order").on_both(); }

TEST_CASE("locals that never change") { Comparison("values").on_both(); }

TEST_CASE("names that HLSL and MSL reserve") { Comparison("keywords").on_both(); }

}  // namespace
}  // namespace esslc::test
