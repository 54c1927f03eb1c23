#include "tests/bridge/helpers.h"

namespace esslc::test {
namespace {

TEST_CASE("given locations and bindings stay, in another set where OpenGL's collide") {
  const std::string vertex = R"(#version 430
      in vec3 normal; layout(location = 0) in vec4 position;
      layout(std140, binding = 0) uniform Camera { mat4 view; };
      void main() { gl_Position = view * position + normal.x + gl_InstanceID; })";
  const std::string fragment = R"(#version 430
      layout(binding = 0) uniform sampler2D first; layout(binding = 5) uniform sampler2D second[2];
      out vec4 colour;
      void main() { colour = texture(first, vec2(0)) + texture(second[1], vec2(0)); })";
  const ProgramResult result = translated_program(vertex, fragment, {.target = Target::spirv});
  CHECK(listed(result.reflection.attributes) == "vec3 normal at 1; vec4 position at 0");
  CHECK(listed(result.reflection.blocks) == "Camera 64 binding 0.0");
  CHECK(listed(result.reflection.uniforms) ==
        "mat4 view in Camera+0 columns 16; sampler2D first binding 1.0; sampler2D second[0] x2 "
        "binding 1.5");
  CHECK(codes(result.fragment.diagnostics) == "glsl-binding-in-other-set");
  CHECK(contains(result.vertex.output, "BuiltIn BaseInstance"));

  const ProgramResult apart = translated_program(
      vertex, fragment, {.target = Target::spirv, .bindings = {.sampler_set = 2}});
  CHECK(contains(apart.fragment.output,
                 "OpDecorate %first DescriptorSet 2\nOpDecorate %first Binding 0"));
  CHECK(apart.fragment.diagnostics.empty());

  const ProgramResult hlsl = translated_program(vertex, fragment, {.target = Target::hlsl});
  CHECK(contains(hlsl.vertex.output, "Camera : register(b0)"));
  CHECK(contains(hlsl.fragment.output, "first : register(t0)"));
  CHECK(contains(hlsl.fragment.output, "second[2] : register(t5)"));
  CHECK(hlsl.reflection.uniforms.back().binding->slot == 5);
  CHECK(hlsl.fragment.diagnostics.empty());
}

TEST_CASE("a binding is a slot unless that is taken or does not exist") {
  const std::string source = R"(#version 450
      layout(set = 0, binding = 3) uniform A { vec4 a; };
      layout(set = 1, binding = 3) uniform B { vec4 b; };
      layout(set = 1, binding = 20) uniform C { vec4 c; };
      layout(set = 2, binding = 3) buffer D { vec4 d; };
      void main() { d = a + b + c; })";
  const Result hlsl = translated("a.comp", source, {.target = Target::hlsl});
  for (const char* place :
       {"A : register(b3)", "B : register(b0)", "C : register(b1)", "register(u3)"}) {
    CHECK_MESSAGE(contains(hlsl.output, place), hlsl.output);
  }
  CHECK(codes(hlsl.diagnostics) == "glsl-binding-moved glsl-binding-moved");
  CHECK(contains(translated("a.comp", source, {.target = Target::msl}).output, "[[buffer(20)]]"));
}

TEST_CASE("the binding options place only what the shader leaves open") {
  const std::string source = R"(#version 450
      layout(set = 0) uniform A { vec4 a; }; layout(binding = 1) uniform B { vec4 b; };
      uniform C { vec4 c; };
      void main() { gl_Position = a + b + c; })";
  Options options{.target = Target::spirv,
                  .bindings = {.uniform_set = 2, .first_uniform_binding = 4},
                  .reflect = true};
  CHECK(listed(translated("a.vert", source, options).reflection.blocks) ==
        "A 16 binding 0.4; B 16 binding 0.1; C 16 binding 2.4");
  options = {.target = Target::hlsl, .bindings = {.first_uniform_binding = 4}};
  CHECK(contains(translated("a.vert", source, options).output, "C : register(b5)"));
  CHECK(codes_of_translation(
            "a.vert", "#version 420\nlayout(binding = 1) uniform B { vec4 b; }; void main() {}",
            options) == "glsl-option-unused");
}

}  // namespace
}  // namespace esslc::test
