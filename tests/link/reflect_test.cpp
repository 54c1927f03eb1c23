#include <doctest/doctest.h>

#include <esslc/compiler.h>

#include "tests/support/reflection_text.h"

namespace esslc::test {
namespace {

ProgramResult link(const std::string& vertex, const std::string& fragment, Options options = {}) {
  options.reflect = true;
  const std::string start = "#version 300 es\n";
  return Compiler().check({"a.vert", start + vertex},
                          {"a.frag", start + "precision highp float;" + fragment}, options);
}

Reflection reflect(const std::string& vertex, const std::string& fragment = "void main() {}",
                   const Options& options = {}) {
  const ProgramResult result = link(vertex, fragment, options);
  REQUIRE(result.ok);
  return result.reflection;
}

TEST_CASE("only what main reaches is listed, under WebGL's names") {
  const Reflection reflection = reflect(
      R"(layout(location = 3) in vec4 position; in mat3 frame; in vec2 unused;
         struct Light { vec3 colour; float ranges[2]; };
         uniform Light lights[2]; uniform mat4 bones[8]; uniform float dead, time;
         flat out int id; out vec2 idle;
         float never() { return dead; }
         void main() { id = 1; gl_Position = bones[0] * position * lights[1].ranges[0] * frame[0].x * time; })",
      R"(uniform float time; uniform sampler2D map; flat in int id;
         layout(location = 1) out vec4 colours[2];
         void main() { colours[0] = texture(map, vec2(id, time)); })");
  CHECK(listed(reflection.attributes) == "vec4 position at 3; mat3 frame");
  CHECK(listed(reflection.uniforms) ==
        "vec3 lights[0].colour; float lights[0].ranges[0] x2; vec3 lights[1].colour; "
        "float lights[1].ranges[0] x2; mat4 bones[0] x8; float time; sampler2D map");
  CHECK(listed(reflection.varyings) == "int id");
  CHECK(reflection.varyings[0].interpolation == "flat");
  CHECK(listed(reflection.outputs) == "vec4 colours[0] x2 at 1");

  const Uniform& time = reflection.uniforms[5];
  const Uniform& map = reflection.uniforms[6];
  CHECK((time.stages.vertex && time.stages.fragment));
  CHECK((!map.stages.vertex && map.stages.fragment));
  CHECK(map.precision == "lowp");
}

TEST_CASE("a block has the offsets and strides of std140") {
  const Reflection reflection = reflect(R"(
      struct Inner { mat3x2 m[2]; float f; };
      uniform B { float a; vec2 b; vec3 c; bool d; float e[2]; mat2x3 f;
                  layout(row_major) mat2x3 g; layout(row_major) Inner h[2]; uvec3 i; };
      void main() {})");
  CHECK(listed(reflection.uniforms) ==
        "float a in B+0; vec2 b in B+8; vec3 c in B+16; bool d in B+28; float e[0] x2 in B+32 "
        "every 16; "
        "mat2x3 f in B+64 columns 16; mat2x3 g in B+96 rows 16; "
        "mat3x2 h[0].m[0] x2 in B+144 every 32 rows 16; float h[0].f in B+208; "
        "mat3x2 h[1].m[0] x2 in B+224 every 32 rows 16; float h[1].f in B+288; uvec3 i in B+304");
  CHECK(listed(reflection.blocks) == "B 316");
  CHECK(reflection.blocks[0].padded_size == 320);
}

TEST_CASE("an array of blocks is listed by element, and its members once") {
  const Reflection reflection = reflect(
      "uniform Light { vec4 colour; } lights[2]; void main() {}",
      "uniform Light { vec4 colour; } lamps[2]; out vec4 o; void main() { o = lamps[1].colour; }");
  CHECK(listed(reflection.blocks) == "Light[0] 16; Light[1] 16");
  CHECK(listed(reflection.uniforms) == "vec4 Light.colour in Light[0]+0");
  CHECK((!reflection.blocks[0].stages.vertex && reflection.blocks[0].stages.fragment));
}

TEST_CASE("a name that the target reserves is given both ways") {
  const Reflection reflection = reflect(
      "uniform struct S { float buffer; } precise[1]; void main() { gl_PointSize = "
      "precise[0].buffer; }",
      "void main() {}", {.target = Target::glsl460});
  CHECK(listed(reflection.uniforms) == "float precise[0].buffer as esslc_precise[0].esslc_buffer");
  REQUIRE(reflection.renamed.size() == 2);
  CHECK(reflection.renamed[0].name == "precise");
  CHECK(reflection.renamed[0].output_name == "esslc_precise");
}

TEST_CASE("bindings reach the entries of either stage, whatever the passes make of them") {
  const Reflection reflection = reflect(
      R"(uniform Idle { vec4 tint; }; uniform float esslc_gain;
         void main() { gl_Position = vec4(esslc_gain, gl_DepthRange.far, 0, 1); })",
      R"(uniform Idle { vec4 tint; };
         uniform struct Layer { sampler2D map; vec2 place; } layers[2];
         out vec4 colour;
         void main() { colour = tint * texture(layers[1].map, layers[0].place); })",
      {.target = Target::spirv});
  CHECK(listed(reflection.blocks) == "Idle 16 binding 0.1; esslc_Uniforms 64 binding 0.0");
  CHECK(listed(reflection.uniforms) ==
        "float esslc_gain as esslc_esslc_gain in esslc_Uniforms+0; vec4 tint in Idle+0; "
        "sampler2D layers[0].map binding 0.2; vec2 layers[0].place in esslc_Uniforms+16; "
        "sampler2D layers[1].map binding 0.3; vec2 layers[1].place in esslc_Uniforms+32; "
        "float gl_DepthRange.near as esslc_DepthRange.near in esslc_Uniforms+48; "
        "float gl_DepthRange.far as esslc_DepthRange.far in esslc_Uniforms+52; "
        "float gl_DepthRange.diff as esslc_DepthRange.diff in esslc_Uniforms+56");
  CHECK(reflection.renamed.size() == 1);
}

TEST_CASE("the draw ID is where the mode puts it") {
  const auto draw_id = [](DrawIdMode mode) {
    const Reflection reflection = reflect(
        "#extension GL_ANGLE_multi_draw : require\nvoid main() { gl_Position = vec4(gl_DrawID); }",
        "void main() {}", {.draw_id = mode, .draw_id_name = "index"});
    REQUIRE(reflection.draw_parameters.size() == 1);
    CHECK(reflection.uniforms.empty());
    return std::string(name_of(reflection.draw_parameters[0].source)) + ':' +
           reflection.draw_parameters[0].name;
  };
  CHECK(draw_id(DrawIdMode::automatic) == "native_plus_uniform:index");
  CHECK(draw_id(DrawIdMode::uniform) == "uniform:index");
  CHECK(draw_id(DrawIdMode::attribute) == "attribute:index");
  CHECK(draw_id(DrawIdMode::native) == "native:");
}

TEST_CASE("a sampler that both stages use counts twice against the combined limit") {
  Options options;
  const std::string vertex =
      "uniform sampler2D map; void main() { gl_Position = texture(map, vec2(0)); }";
  const std::string fragment =
      "uniform sampler2D map; out vec4 o; void main() { o = texture(map, vec2(0)); }";
  options.limits.max_combined_texture_image_units = 2;
  CHECK(link(vertex, fragment, options).ok);
  options.limits.max_combined_texture_image_units = 1;
  CHECK(link(vertex, fragment, options).diagnostics.at(0).code == "too-many-samplers");
}

}  // namespace
}  // namespace esslc::test
