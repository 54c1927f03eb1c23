// What must hold of HLSL and MSL, and shows in neither a picture nor one stage's snapshot.

#include <doctest/doctest.h>

#include <regex>
#include <string>
#include <vector>

#include <esslc/bridge.h>
#include <esslc/compiler.h>

#include "tests/support/repeated.h"
#include "tests/vulkan/programs.h"

namespace esslc::test {
namespace {

// The type and the semantic of each member of one of the structs that HLSL's `main` uses.
std::vector<std::string> signature(const std::string& hlsl, const std::string& structure) {
  const std::size_t start = hlsl.find("struct " + structure);
  const std::string members = hlsl.substr(start, hlsl.find('}', start) - start);
  const std::regex member(R"((\w+) \w+ : (\w+);)");
  std::vector<std::string> all;
  for (std::sregex_iterator each(members.begin(), members.end(), member), end; each != end;
       ++each) {
    all.push_back(each->format("$1 $2"));
  }
  return all;
}

TEST_CASE("in HLSL, a fragment shader that reads distances has the vertex shader's signature") {
  const std::string start =
      "#version 300 es\n#extension GL_ANGLE_clip_cull_distance : require\nprecision highp float;\n";
  const ProgramResult program = translate_program(
      {start + "in vec4 p; out vec2 uv; void main() { uv = p.xy; gl_ClipDistance[4] = p.x;"
               "gl_CullDistance[1] = p.y; gl_Position = p; }",
       start + "in vec2 uv; out vec4 c; void main() {"
               "c = gl_FragCoord * vec4(uv, gl_ClipDistance[4], gl_CullDistance[1]); }"},
      {.target = Target::hlsl});
  std::vector<std::string> expected = {"float2 TEXCOORD0", "float4 TEXCOORD1", "float TEXCOORD2",
                                       "float2 TEXCOORD3", "float4 SV_Position"};
  CHECK(signature(program.fragment.output, "SPIRV_Cross_Input") == expected);
  expected.insert(expected.end(),
                  {"float4 SV_ClipDistance0", "float SV_ClipDistance1", "float2 SV_CullDistance0"});
  CHECK(signature(program.vertex.output, "SPIRV_Cross_Output") == expected);
  CHECK(program.vertex.output.find("esslc_CullDistance0.y = gl_CullDistance[1];") !=
        std::string::npos);
  CHECK(program.fragment.output.find("esslc_ClipDistance[4] = esslc_ClipDistance1;") !=
        std::string::npos);
}

TEST_CASE("nested cases that fall through are written once in HLSL") {
  ProgramText text = program_named("switches");
  text.fragment = "#version 300 es\nuniform int k; out lowp float x; void main() {" +
                  repeated("switch (k) { case 0: x += 1.0; default:", 16) + "x *= 3.0;" +
                  repeated("}", 16) + "}";
  const std::string hlsl = translate_program(text, {.target = Target::hlsl}).fragment.output;
  REQUIRE(hlsl.find("3.0") != std::string::npos);
  CHECK(hlsl.find("3.0") == hlsl.rfind("3.0"));
}

TEST_CASE("in HLSL and MSL, a local does not hide a function that was written earlier") {
  ProgramText text = program_named("switches");
  text.fragment =
      "#version 300 es\nprecision highp float; out float x;"
      "float twice(float a) { return a * 2.0; }"
      "float square(float a) { float b = twice(a); float twice = b + a; return twice * twice; }"
      "void main() { x = square(gl_FragCoord.x); }";
  for (const Target target : {Target::hlsl, Target::msl}) {
    const std::string output = translate_program(text, {.target = target}).fragment.output;
    CHECK(output.find("float twice_1 = b + a;") != std::string::npos);
  }
}

TEST_CASE("a loop ends once a callee has discarded, in HLSL and MSL") {
  const std::regex raised(R"(discard\w*(\(\))?;\s*esslc_Discarded = true;\s*return)");
  const std::regex tested(R"(while \(.*\)\s*\{\s*if \(esslc_Discarded\)\s*\{\s*break;)");
  for (const Target target : {Target::hlsl, Target::msl}) {
    const std::string text =
        translate_program(program_named("discarding_callee"), {.target = target}).fragment.output;
    CHECK(std::regex_search(text, raised));
    CHECK(std::regex_search(text, tested));
  }
}

TEST_CASE("in MSL from other GLSL, a padded uniform is passed without its padding") {
  const Result result = Compiler(bridge()).translate(
      {"a.vert",
       "#version 450\nlayout(binding = 0) uniform B { mat2 m; } b;"
       "vec2 first(const mat2 x) { return x[0]; } void main() { gl_Position.xy = first(b.m); }"},
      {.target = Target::msl});
  CHECK(result.output.find("first(float2x2(b.m[0].xy, b.m[1].xy))") != std::string::npos);
}

}  // namespace
}  // namespace esslc::test
