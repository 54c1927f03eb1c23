#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>
#include <regex>

#include "tests/unit/shader.h"

namespace esslc::test {
namespace {

constexpr std::string_view derivatives = "GL_OES_standard_derivatives";
constexpr std::string_view high_precision = "GL_FRAGMENT_PRECISION_HIGH";

std::string guarded_extension(std::string_view name) {
  return fmt::format("#ifdef {0}\n#extension {0} : enable\n#endif\n", name);
}

std::string either(std::string_view macro, std::string_view with, std::string_view without) {
  return fmt::format("#ifdef {}\n{}\n#else\n{}\n#endif\n", macro, with, without);
}

std::string shader_with(std::string_view body) {
  return fmt::format("{}precision mediump float;\nvarying vec4 v;\nvoid main() {{\n{}}}\n",
                     guarded_extension(derivatives), body);
}

const std::string with_fallback =
    shader_with(either(derivatives, "gl_FragColor = fwidth(v);", "gl_FragColor = v;"));

std::string codes_of(const Result& result) {
  std::string codes;
  for (const Diagnostic& each : result.diagnostics) codes += (codes.empty() ? "" : " ") + each.code;
  return codes;
}

// The text as a device reads it that lacks this macro.
std::string without(std::string_view macro, const std::string& text) {
  return std::regex_replace(text, std::regex(std::string(macro)), "GL_NO_such_macro");
}

// The code that a device with every extension compiles, without the layout.
std::string active_code(const std::string& text) {
  const Result result =
      Compiler().preprocess({"a.frag", text}, {.extensions = {Extensions::Choice::all}});
  REQUIRE(errors_of(result).empty());
  std::string code = result.output;
  std::erase_if(code, [](char c) { return c == ' ' || c == '\n'; });
  return code;
}

}  // namespace

TEST_CASE("only what differs between two sides stands under the condition") {
  CHECK(translate({"a.frag", with_fallback}, {.guarded = false}).output == R"(#version 100
#ifdef GL_OES_standard_derivatives
#extension GL_OES_standard_derivatives : require
#endif
precision mediump float;

varying vec4 v;

void main() {
#ifdef GL_OES_standard_derivatives
  gl_FragColor = fwidth(v);
#else
  gl_FragColor = v;
#endif
}
)");
}

TEST_CASE("each device finds in the output what it would get from its own side of the source") {
  const std::string_view macros[] = {derivatives, "GL_EXT_frag_depth", high_precision};
  const std::string_view uses[] = {"x += dFdx(v);", "gl_FragDepthEXT = x.x;",
                                   "{ highp vec4 h = v; x += h; }"};
  const std::string_view plain[] = {"x += v;", "x = f(x);", "if (x.x > 0.5) { x *= g(v); }", "",
                                    "for (int i = 0; i < 2; i++) { x.y += u; }"};
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    const auto code = [&](const auto& self, int depth) -> std::string {
      std::string text;
      for (auto count = random() % 4; count-- > 0;) {
        const auto pick = random() % (depth == 0 ? 5 : 8);
        if (pick < 5) {
          text.append(plain[pick]).push_back('\n');
          continue;
        }
        const std::string with = self(self, depth - 1).append(uses[pick - 5]);
        text += either(macros[pick - 5], with, self(self, depth - 1));
      }
      return text;
    };
    std::string source = guarded_extension(macros[0]) + guarded_extension(macros[1]) +
                         either(high_precision, "precision highp float;", "precision lowp float;");
    source += "varying vec4 v; uniform float u;\nvec4 f(vec4 a) { return a * a; }\n";
    source += "vec4 g(vec4 a) { return a + u; }\nvoid main() { vec4 x = v;\n";
    source += code(code, 2) + "gl_FragColor = x; }\n";

    const Options options{.minify = seed % 2 == 0, .line_directives = seed % 5 == 0};
    Options settled = options;
    settled.extensions.choice = Extensions::Choice::all;
    const Result joined = translate({"a.frag", source}, options);
    INFO(source, joined.output);
    REQUIRE(codes_of(joined).empty());
    for (unsigned lacking = 0; lacking < 8; ++lacking) {
      std::string own_source = source;
      std::string output = joined.output;
      for (unsigned i = 0; i < 3; ++i) {
        if ((lacking >> i & 1) == 0) continue;
        own_source = without(macros[i], own_source);
        output = without(macros[i], output);
      }
      CHECK(active_code(output) == active_code(translate({"a.frag", own_source}, settled).output));
      if ((lacking & 4) != 0) CHECK(active_code(output).find("highp") == std::string::npos);
    }
  }
}

TEST_CASE("a shader without highp needs none in the output") {
  const std::string source = R"(precision mediump float;
float g, large[2000];
float next() { return g += 1.0; }
void main() { gl_FragColor = vec4(gl_DepthRange.near * g + next() + large[1]); })";
  const std::string output = translate({"a.frag", source}).output;
  CHECK(active_code(output).find("highp") != std::string::npos);
  CHECK(active_code(without(high_precision, output)).find("highp") == std::string::npos);
}

TEST_CASE("the condition is the target's own") {
  const std::string source =
      guarded_extension("GL_EXT_shader_texture_lod") + "uniform sampler2D s;\nvoid main() {\n" +
      either("GL_EXT_shader_texture_lod", "gl_FragColor = texture2DLodEXT(s, vec2(0), 1.0);",
             "gl_FragColor = vec4(1);") +
      "}";
  const auto output = [&](Target target) {
    return translate({"a.frag", source}, {.target = target, .guarded = false, .minify = true})
        .output;
  };
  CHECK(output(Target::glsl120) == R"(#version 120
#ifdef GL_ARB_shader_texture_lod
#extension GL_ARB_shader_texture_lod:require
uniform sampler2D s;void main(){gl_FragColor=texture2DLod(s,vec2(0),1.);
#else
void main(){gl_FragColor=vec4(1);
#endif
}
)");
  CHECK(output(Target::glsl330).find("#if") == std::string::npos);
  CHECK(output(Target::glsl330).find("textureLod") != std::string::npos);
}

TEST_CASE("a target that never has the extension gets the fallback") {
  const std::string source =
      "#version 300 es\n" + guarded_extension("GL_OES_sample_variables") +
      "out lowp vec4 c;\nvoid main() {\n" +
      either("GL_OES_sample_variables", "c = vec4(gl_SampleID);", "c = vec4(2);") + "}";
  CHECK(translate({"a.frag", source}, {.target = Target::glsl120, .guarded = false, .minify = true})
            .output == "#version 120\nvoid main(){gl_FragColor=vec4(2);}\n");
}

TEST_CASE("the options can settle an extension") {
  const auto output = [](Extensions::Choice choice) {
    return translate({"a.frag", with_fallback}, {.extensions = {choice}}).output;
  };
  CHECK(output(Extensions::Choice::all) ==
        translate({"a.frag", shader_with("gl_FragColor = fwidth(v);")},
                  {.extensions = {Extensions::Choice::all}})
            .output);
  CHECK(output(Extensions::Choice::listed) ==
        translate({"a.frag", shader_with("gl_FragColor = v;")}).output);
}

TEST_CASE("a fault on another side fails a translation, and only warns in a check") {
  const std::string source = shader_with(either(derivatives, "", "gl_FragColor = w;"));
  const Result checked = Compiler().check({"a.frag", source});
  CHECK(checked.ok);
  CHECK(codes_of(checked) == "fails-on-some-devices");
  CHECK(!Compiler().check({"a.frag", source}, {.warnings_as_errors = true}).ok);

  const Result translated = translate({"a.frag", source});
  CHECK(errors_of(translated) == "undeclared-identifier");
  CHECK(translated.output.empty());
  CHECK(translate({"a.frag", source}, {.target = Target::spirv}).ok);
}

TEST_CASE("a side that no device could load stays out of the output") {
  const Result needy = translate({"a.frag", shader_with("gl_FragColor = fwidth(v);")});
  CHECK(needy.ok);
  CHECK(codes_of(needy) == "fails-on-some-devices");

  const Result refusing = translate(
      {"a.frag", shader_with(either(derivatives, "gl_FragColor = fwidth(v);", "#error"))});
  CHECK(codes_of(refusing).empty());
  CHECK(refusing.output == needy.output);
}

TEST_CASE("the stages of a program are read for one device") {
  // Only the fragment shader names the extension, and each side links only with its own.
  const std::string varying =
      either(derivatives, "varying lowp vec4 v;", "varying lowp vec4 v;\nuniform lowp vec2 u;");
  const std::string vertex = either(derivatives, "", "uniform lowp vec3 u;") +
                             "varying vec4 v; void main() { v = vec4(1); }";
  const std::string fragment =
      guarded_extension(derivatives) + varying + "void main() { gl_FragColor = v; }";
  const ProgramResult result = Compiler().translate({"a.vert", vertex}, {"a.frag", fragment}, {});
  CHECK(!result.ok);
  REQUIRE(result.diagnostics.size() == 1);
  CHECK(result.diagnostics[0].code == "link-type-mismatch");
}

TEST_CASE("the includes of every side are listed") {
  Options options;
  options.read_include = [](const IncludeRequest& request) {
    return File{std::string(request.name), ""};
  };
  const std::string source =
      either(high_precision, "#include <a>", "#include <b>") + "void main() {}";
  CHECK(translate({"a.frag", source}, options).includes == std::vector<std::string>{"a", "b"});
}

}  // namespace esslc::test
