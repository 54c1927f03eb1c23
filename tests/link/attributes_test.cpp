// Options::attribute_locations. tests/diagnostics/link.cases has what goes wrong with them.

#include <doctest/doctest.h>

#include <map>

#include <esslc/compiler.h>

#include "tests/support/reflection_text.h"

namespace esslc::test {
namespace {

constexpr std::string_view instanced = R"(#version 300 es
#extension GL_ANGLE_multi_draw : require
in vec4 tint, position; in mat3 frame; in vec2 unread;
void main() { gl_Position = position + tint + frame[0].xyzz * float(gl_DrawID); })";

Result translate_placed(std::string_view text, Options options,
                        std::vector<AttributeLocation> locations) {
  options.attribute_locations = std::move(locations);
  Result result = translate({"a.vert", text}, options);
  REQUIRE(result.ok);
  return result;
}

TEST_CASE("attributes lie where they were put, and the rest keep clear") {
  for (const Target target : {Target::spirv, Target::wgsl}) {
    const Result result = translate_placed(
        instanced, {.target = target, .draw_id = DrawIdMode::attribute, .reflect = true},
        {{"position", 9}, {"frame", 1}, {"esslc_DrawID", 0}, {"position", 4}});
    CHECK(listed(result.reflection.attributes) ==
          "vec4 tint at 5; vec4 position at 4; mat3 frame at 1");
    CHECK(result.reflection.draw_parameters.at(0).location == 0U);
  }
}

TEST_CASE("names that a shader does not read take no location") {
  const Result result =
      translate_placed(instanced, {.target = Target::spirv, .reflect = true},
                       {{"position", 0}, {"unread", 0}, {"normal", 1}, {"tint2", 99}});
  CHECK(result.diagnostics.empty());
  CHECK(listed(result.reflection.attributes) ==
        "vec4 tint at 1; vec4 position at 0; mat3 frame at 2");
}

TEST_CASE("GLSL gets layout qualifiers, under the name that the output has") {
  const Result result = translate_placed(
      instanced, {.target = Target::glsl330, .draw_id = DrawIdMode::attribute, .minify = true},
      {{"position", 4}, {"frame", 1}, {"esslc_DrawID", 15}});
  const Reflection read_back =
      Compiler().check({"a.vert", result.output}, {.reflect = true}).reflection;
  REQUIRE(read_back.attributes.size() == 4);
  for (const Attribute& attribute : read_back.attributes) {
    CAPTURE(attribute.name);
    const std::map<std::string, std::uint32_t> wanted = {
        {"position", 4}, {"frame", 1}, {"esslc_DrawID", 15}};
    CHECK(attribute.location ==
          (attribute.name == "tint" ? std::nullopt : std::optional(wanted.at(attribute.name))));
  }

  const Result renamed =
      translate_placed("attribute vec4 smooth; void main() { gl_Position = smooth; }",
                       {.target = Target::essl300, .reflect = true}, {{"smooth", 7}});
  const std::string declaration =
      "layout(location = 7) in vec4 " + renamed.reflection.attributes.at(0).output_name;
  CHECK(renamed.output.find(declaration) != std::string::npos);
}

TEST_CASE("where the output has no locations, reflection has them for the host") {
  for (const Target target : {Target::essl, Target::essl100, Target::glsl120}) {
    constexpr std::string_view text =
        "attribute vec4 position; void main() { gl_Position = position; }";
    const Result reflected =
        translate_placed(text, {.target = target, .reflect = true}, {{"position", 3}});
    CHECK(reflected.diagnostics.empty());
    CHECK(listed(reflected.reflection.attributes) == "vec4 position at 3");

    const Result plain = translate_placed(text, {.target = target}, {{"position", 3}});
    CHECK(plain.output == reflected.output);
    REQUIRE(plain.diagnostics.size() == 1);
    CHECK(plain.diagnostics[0].code == "unused-option");
  }
}

}  // namespace
}  // namespace esslc::test
