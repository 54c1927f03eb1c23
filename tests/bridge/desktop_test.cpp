// GLSL 1.10 to 3.30 in our own front end, and what it leaves to glslang.

#include <algorithm>
#include <random>

#include "tests/bridge/helpers.h"
#include "translator/base/format.h"

namespace esslc::test {
namespace {

constexpr int desktop_versions[] = {110, 120, 130, 140, 150, 330};

struct Sample {
  int since;  // the first version that has it
  const char* name;
  const char* globals;
  const char* statements;
};

// clang-format off
constexpr Sample samples[] = {
    {110, "a.vert", "", "gl_Position = ftransform(); gl_TexCoord[1] = gl_MultiTexCoord0; gl_FrontColor = gl_Color;"},
    {110, "a.frag", "vec4 lit(gl_LightSourceParameters light) { return light.diffuse; }", "gl_FragColor = lit(gl_LightSource[1]) * gl_Color;"},
    {110, "a.frag", "varying vec4 gl_TexCoord[2]; uniform int i;", "gl_FragColor = gl_TexCoord[i];"},
    {110, "a.frag", "uniform vec4 u[]; float t[]; float t[3];", "t[2] = u[4].x; gl_FragData[1] = vec4(t[2]);"},
    {110, "a.frag", "uniform sampler1D l; uniform sampler1DShadow s;", "gl_FragColor = texture1DProj(l, vec2(1)) + shadow1D(s, vec3(0));"},
    {110, "a.frag", "uniform sampler2DRect r;", "gl_FragColor = texture2DRectProj(r, gl_FragCoord);"},
    {110, "a.frag", "uniform float u; float f() { return u; } float g = f();", "float a__b = g; gl_FragColor = vec4(a__b);"},
    {110, "a.frag", "struct S { float a; }; uniform S s, t;", "gl_FragColor = vec4((s.a < t.a ? s : t).a);"},
    {120, "a.frag", "uniform int i; float f(float x) { return x; }", "float x = i; x += 2; gl_FragColor = vec4(f(i) * max(x, 1));"},
    {120, "a.frag", "uniform float w[2] = float[](1, 0.5f);", "gl_FragColor = vec4(w[1] * w.length());"},
    {120, "a.vert", "uniform mat4 m;", "gl_Position = vec4(mat3(m) * transpose(mat2x3(1))[0].xyy, 1);"},
    {130, "a.frag", "flat in uint k; out vec4 c; out vec2 d;", "c[k % 2u] = k; d = vec2(0);"},
    {130, "a.frag", "uniform sampler2D texture;", "gl_FragColor = texture2DLod(texture, vec2(0), 1);"},
    {130, "a.frag", "uniform sampler1DArray a;", "gl_FragColor = textureOffset(a, vec2(textureSize(a, 0)), 1);"},
    {140, "a.vert", "uniform View { mat4 m; };", "gl_Position = inverse(m)[gl_InstanceID];"},
    {150, "a.vert", "out Data { vec2 uv; int k; } result;", "result.uv = vec2(1); result.k = 1;"},
    {150, "a.frag", "in Data { vec2 uv; }; layout(pixel_center_integer) in vec4 gl_FragCoord;", "gl_FragColor = uv.xyxy + gl_FragCoord;"},
    {330, "a.frag", "layout(location = 1) out ivec4 c;", "c = floatBitsToInt(gl_FragCoord);"},
};
// clang-format on

std::string text_of(const Sample& sample, int version) {
  return fmt::format("#version {}{}\n{}\nvoid main() {{ {} }}\n", version,
                     version >= 150 ? " compatibility" : "", sample.globals, sample.statements);
}

// Without the bridge, so that nothing is left to glslang.
Result own_translation(std::string_view name, const std::string& text, Options options = {}) {
  options.reflect = true;
  return Compiler().translate({name, text}, options);
}

std::string own_codes(std::string_view name, const std::string& text, const Options& options = {}) {
  return codes(own_translation(name, text, options).diagnostics);
}

}  // namespace

TEST_CASE("each construct of desktop GLSL is valid from its version on") {
  for (const Sample& sample : samples) {
    for (const int version : desktop_versions) {
      const std::string text = text_of(sample, version);
      const Result result = Compiler().check({sample.name, text});
      CHECK_MESSAGE(result.ok == (version >= sample.since), (text + messages(result.diagnostics)));
    }
  }
}

TEST_CASE("desktop GLSL becomes valid WebGL, SPIR-V and GLSL of its own version") {
  for (const Sample& sample : samples) {
    const std::string text = text_of(sample, sample.since);
    CAPTURE(text);
    for (const bool minify : {false, true}) {
      const std::string web =
          translated(sample.name, text, {.target = Target::essl300, .minify = minify}).output;
      CHECK_MESSAGE(Compiler().check({sample.name, web}).ok, web);
      const std::string own = translated(sample.name, text, {.minify = minify}).output;
      CHECK(own.starts_with(text.substr(0, text.find('\n'))));
      CHECK_MESSAGE(Compiler().check({sample.name, own}).ok, own);
    }
    for (const Target target : {Target::spirv, Target::hlsl, Target::msl, Target::wgsl}) {
      translated(sample.name, text, {.target = target});
    }
  }
}

TEST_CASE("whatever mutant of a desktop shader passes becomes valid WebGL, or is refused by name") {
  constexpr std::string_view words[] = {
      "1",     "1u", "1.0", "int",      "float",     "vec2",          "ivec2",   "flat",
      "const", "[]", "[2]", "gl_Color", "sampler1D", "sampler2DRect", "uniform", ""};
  std::mt19937 random(16);
  int passed = 0;
  Compiler compiler;
  for (int round = 0; round < 4000; ++round) {
    const Sample& sample = samples[random() % std::size(samples)];
    std::string text = text_of(sample, std::max(sample.since, desktop_versions[random() % 6]));
    const std::size_t body = text.find('\n');
    const std::size_t start =
        std::min(text.find_first_of(" (", body + random() % (text.size() - body)),
                 text.size() - 2) +
        1;
    text.replace(start, text.find_first_of(" ()[];,.\n", start) - start,
                 words[random() % std::size(words)]);
    if (!compiler.check({sample.name, text}).ok) continue;
    ++passed;
    const Result web = own_translation(sample.name, text, {.target = Target::essl300});
    CHECK_MESSAGE((web.ok ? Compiler().check({sample.name, web.output}).ok
                          : contains(codes(web.diagnostics), "not-in-target")),
                  (text + web.output));
  }
  CHECK(passed > 100);
}

TEST_CASE("fixed-function built-ins stay where the target has them, and are reflected elsewhere") {
  const std::string text = text_of(samples[0], 110);
  for (const Target target : {Target::essl, Target::glsl120}) {
    const Result kept = own_translation("a.vert", text, {.target = target});
    CHECK(contains(kept.output,
                   "gl_Position = ftransform();\n  gl_TexCoord[1] = gl_MultiTexCoord0;"));
    CHECK(kept.reflection.attributes.empty());
  }
  const Reflection ported = own_translation("a.vert", text, {.target = Target::spirv}).reflection;
  REQUIRE(ported.attributes.size() == 3);
  CHECK(ported.attributes[0].name == "gl_Vertex");
  CHECK(ported.attributes[0].output_name == "esslc_gl_Vertex");
  CHECK(ported.attributes[0].location == 0);
  CHECK(ported.uniforms.at(0).name == "gl_ModelViewProjectionMatrix");
  CHECK(own_codes("a.vert", "#version 150\nvoid main() { gl_Position = gl_Vertex; }") ==
        "extension-disabled");
}

TEST_CASE("a fragment shader may read a fixed-function varying that nothing writes") {
  const ProgramResult program =
      translated_program("#version 110\nvoid main() { gl_Position = gl_Vertex; }",
                         "#version 120\nvoid main() { gl_FragColor = gl_Color + gl_TexCoord[3]; }",
                         {.target = Target::essl100});
  CHECK(Compiler()
            .check({"a.vert", program.vertex.output}, {"a.frag", program.fragment.output}, {})
            .ok);
}

TEST_CASE("a narrow output has four components in MSL") {
  const std::string text = "#version 330\nout vec3 normal;\nvoid main() { normal = vec3(1); }";
  CHECK(contains(translated("a.frag", text, {.target = Target::msl}).output,
                 "float4 normal [[color(0)]]"));
}

TEST_CASE("a uniform's default is reflected, whichever stage gives it") {
  const ProgramResult program = translated_program(
      "#version 120\nstruct S { float a; ivec2 b; }; uniform S s = S(0.1, ivec2(-3, 4)); void "
      "main() {}",
      "#version 120\nstruct S { float a; ivec2 b; }; uniform S s; void main() { gl_FragColor = "
      "vec4(s.a); }",
      {});
  REQUIRE(program.reflection.uniforms.size() == 2);
  CHECK(program.reflection.uniforms[0].default_value == std::vector{0.1});
  CHECK(program.reflection.uniforms[1].default_value == std::vector{-3.0, 4.0});
  CHECK(contains(program.fragment.output, "uniform S s = S(0.1, ivec2(-3, 4));"));
}

TEST_CASE("an array without a size is as long as either stage needs") {
  const ProgramResult program =
      translated_program("#version 110\nuniform vec4 u[]; void main() { gl_Position = u[1]; }",
                         "#version 110\nuniform vec4 u[]; void main() { gl_FragColor = u[4]; }",
                         {.target = Target::essl300});
  CHECK(contains(program.vertex.output, "uniform vec4 u[5];"));
}

TEST_CASE("extensions that we know are kept in the shader's own version, and ported elsewhere") {
  const std::string text = R"(#version 120
#extension GL_EXT_gpu_shader4 : require
#extension GL_ARB_draw_instanced : require
uniform sampler2D t;
void main() { gl_Position = texelFetch2D(t, ivec2(gl_InstanceIDARB & 3, 0), 0); })";
  const std::string own = own_translation("a.vert", text).output;
  CHECK(contains(own, "#extension GL_EXT_gpu_shader4 : enable"));
  CHECK(contains(own, "texelFetch2D(t, ivec2(gl_InstanceIDARB & 3, 0), 0)"));
  CHECK(contains(own_translation("a.vert", text, {.target = Target::essl300}).output,
                 "texelFetch(t, ivec2(gl_InstanceID & 3, 0), 0)"));
}

TEST_CASE("what the IR cannot hold goes to glslang, where that can write the target") {
  const std::string doubles = R"(#version 150
#extension GL_ARB_gpu_shader_fp64 : require
uniform double d;
void main() { gl_Position = vec4(d); })";
  CHECK(
      contains(translated("a.vert", doubles, {.target = Target::spirv}).output, "OpTypeFloat 64"));
  CHECK(translated("a.vert", doubles, {.target = Target::glsl330})
            .output.starts_with("#version 330"));
  CHECK(codes_of_translation("a.vert", doubles, {.target = Target::essl300})
            .starts_with("extension-unavailable"));

  const std::string bound = R"(#version 330
#extension GL_ARB_shading_language_420pack : require
layout(binding = 3) uniform sampler2D t;
void main() { vec2 uv = {0, 1}; gl_Position = texture(t, uv); })";
  CHECK(contains(translated("a.vert", bound, {.target = Target::spirv}).output, "Binding 3"));
  CHECK(codes_of_translation("a.vert", bound, {.target = Target::wgsl}) == "layout-dropped");
}

TEST_CASE("varyings with locations link by those, whatever their names") {
  const std::string vertex = R"(#version 450
layout(location = 0) out vec4 first;
layout(location = 1) out vec2 second;
void main() { first = vec4(1); second = vec2(1); })";
  const std::string fragment = R"(#version 450
layout(location = 0) in vec4 second;
layout(location = 0) out vec4 colour;
void main() { colour = second; })";
  CHECK(translated_program(vertex, fragment, {.target = Target::spirv}).ok);
  CHECK(contains(translated_program(vertex, fragment, {}).fragment.output, "in vec4 second;"));
}

}  // namespace esslc::test
