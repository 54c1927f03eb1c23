// The enums beside a reflection's strings, and its list of descriptors.

#include <doctest/doctest.h>

#include <esslc/compiler.h>

#include "tests/support/reflection_text.h"
#include "translator/link/data_type.h"

namespace esslc::test {
namespace {

using Kind = DataType::Kind;

Reflection reflect_for(const Options& options) {
  Options reflecting = options;
  reflecting.reflect = true;
  const ProgramResult result = Compiler().check({"a.vert", R"(#version 300 es
#extension GL_ANGLE_multi_draw : require
uniform Lamp { vec3 place; } lamps[2];
uniform float scale;
uniform sampler2D heights;
void main() {
  gl_Position = lamps[1].place.xyzz * scale * texture(heights, vec2(gl_DrawID, gl_InstanceID));
  gl_PointSize = gl_DepthRange.far;
})"},
                                                {"a.frag", R"(#version 300 es
precision highp float;
uniform sampler2D heights, maps[2];
out vec4 colour;
void main() { colour = texture(maps[1], gl_FragCoord.xy) + texture(heights, vec2(0)); })"},
                                                reflecting);
  REQUIRE(result.ok);
  return result.reflection;
}

TEST_CASE("a type's keyword is taken apart") {
  using enum ScalarType;
  using link::data_type_of;
  CHECK(data_type_of("bool") == DataType{Kind::value, boolean});
  CHECK(data_type_of("int") == DataType{Kind::value, int32});
  CHECK(data_type_of("uvec3") == DataType{Kind::value, uint32, 1, 3});
  CHECK(data_type_of("mat2x3") == DataType{Kind::value, float32, 2, 3});
  CHECK(data_type_of("dmat4") == DataType{Kind::value, float64, 4, 4});
  CHECK(data_type_of("i16vec2") == DataType{Kind::value, int16, 1, 2});
  CHECK(data_type_of("sampler2DArrayShadow") ==
        DataType{Kind::sampler, float32, 1, 1, TextureShape::flat, true, true});
  CHECK(data_type_of("samplerExternalOES") ==
        DataType{Kind::sampler, float32, 1, 1, TextureShape::flat});
  CHECK(data_type_of("usampler2DRect") ==
        DataType{Kind::sampler, uint32, 1, 1, TextureShape::rectangle});
  CHECK(data_type_of("image3D") == DataType{Kind::image, float32, 1, 1, TextureShape::volume});
  CHECK(data_type_of("iimageBuffer") == DataType{Kind::image, int32, 1, 1, TextureShape::buffer});
  CHECK(data_type_of("texture2DMSArray") ==
        DataType{Kind::texture, float32, 1, 1, TextureShape::flat, true, false, true});
  CHECK(data_type_of("usubpassInput") ==
        DataType{Kind::subpass_input, uint32, 1, 1, TextureShape::flat});
  CHECK(data_type_of("sampler").kind == Kind::sampler_state);
  // A buffer reference has a name of the user's.
  for (const char* name : {"vec3s", "material", "image", "Node", ""})
    CHECK(data_type_of(name) == DataType{});
}

TEST_CASE("SPIR-V's descriptors come by set and binding") {
  CHECK(
      listed(reflect_for({.target = Target::spirv, .bindings = {.uniform_set = 1}}).descriptors) ==
      "0.0 combined_image_sampler heights in vertex fragment; "
      "0.1 combined_image_sampler maps[0] x2 in fragment; "
      "1.0 uniform_buffer esslc_Uniforms 32 in vertex; "
      "1.1 uniform_buffer Lamp[0] 16 in vertex; 1.2 uniform_buffer Lamp[1] 16 in vertex");
  CHECK(reflect_for({.target = Target::glsl330}).descriptors.empty());
}

TEST_CASE("WGSL's descriptors are the entries of its bind groups") {
  const Reflection reflection = reflect_for({.target = Target::wgsl});
  const std::vector<LayoutEntry>& entries = reflection.pipeline->layout_entries;
  REQUIRE(entries.size() == 10);
  REQUIRE(reflection.descriptors.size() == entries.size());
  constexpr DescriptorKind kinds[] = {DescriptorKind::uniform_buffer, DescriptorKind::sampled_image,
                                      DescriptorKind::sampler};
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Descriptor& descriptor = reflection.descriptors[i];
    CHECK(descriptor.name == entries[i].name);
    CHECK(descriptor.binding == entries[i].binding);
    CHECK(descriptor.size == entries[i].min_binding_size);
    CHECK(descriptor.kind == kinds[static_cast<int>(entries[i].kind)]);
  }
}

TEST_CASE("duties and features have enums") {
  const Reflection reflection = reflect_for({.target = Target::spirv, .flip_y = true});
  std::vector<Duty> duties;
  for (const Uniform& uniform : reflection.uniforms) {
    CHECK(uniform.duty.empty() == (uniform.duty_kind == Duty::none));
    CHECK(uniform.data_type.scalar == ScalarType::float32);
    if (uniform.duty_kind != Duty::none) duties.push_back(uniform.duty_kind);
  }
  CHECK(duties == std::vector{Duty::depth_range_near, Duty::depth_range_far, Duty::depth_range_diff,
                              Duty::framebuffer_height});
  CHECK(reflection.draw_parameters.at(0).duty_kind == Duty::draw_index);
  CHECK(reflection.pipeline->features ==
        std::vector{DeviceFeature::large_points, DeviceFeature::shader_draw_parameters});
  CHECK(reflection.pipeline->device_features ==
        std::vector<std::string>{"largePoints", "shaderDrawParameters"});
}

}  // namespace
}  // namespace esslc::test
