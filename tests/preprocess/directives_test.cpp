#include "tests/preprocess/fixture.h"

namespace esslc::test {

TEST_CASE_FIXTURE(Preprocessing, "one group of a conditional is active") {
  CHECK(tokens("#if 0\na\n#elif 1\nb\n#elif 1/0\nc\n#else\nd\n#endif") == "b");
  CHECK(tokens("#ifdef A\n#if junk\n#else junk\n#else\n#endif\n#junk\n#else\nb\n#endif") == "b");
  CHECK(tokens("#define A\n#ifndef A\na # endif\n  #  else\nb\n#\n#endif") == "b");
  CHECK(tokens("#if 0\n#if 1\n#endif junk\n#endif") == "error: malformed-directive");
}

TEST_CASE_FIXTURE(Preprocessing, "conditions are 32-bit, as in a browser") {
  CHECK(holds("1 + 2 * 3 == 7 && 8 / 2 / 2 == 2 && -7 % 4 == -3 && (1 | 6 ^ 3 & 2) == 5"));
  CHECK(holds("2147483647 + 1 < 0 && 4294967295 == -1 && 1u < 2 && 010 == 0x8"));
  CHECK(holds("-8 >> 1 == 2147483644 && 1 << 31 < 0"));
  CHECK(holds("(-2147483647 - 1) / -1 == 2147483647"));
  CHECK(holds("1 || UNDEFINED / 0 << 99"));
  CHECK(holds("defined GL_ES && !defined(A)"));
  CHECK_FALSE(holds("0 && UNDEFINED"));
  for (const char* condition :
       {"", "1 ? 1 : 0", "1 ^^ 0", "1 || 1 ^^ 0", "1.0", "(1", "1 1", "defined", "- "}) {
    CHECK(tokens(std::string("#if ") + condition + "\n#endif") == "error: malformed-directive");
  }
}

TEST_CASE_FIXTURE(Preprocessing, "`defined` out of a macro works only in other GLSL versions") {
  const std::string shader_text = "#define D defined(D)\n#if D\nyes\n#endif";
  CHECK(tokens(shader_text) == "error: undefined-in-condition");
  CHECK(flat_text("#version 330\n" + shader_text) == "yes");
}

TEST_CASE_FIXTURE(Preprocessing, "arguments in a directive may run on to the next line") {
  CHECK(tokens("#define F(a) 1\n#if F(\n2) + 1 == 2\nyes\n#endif") == "yes");
  CHECK(tokens("#define F(a) a\n#if F(1\n) rest\n#endif") == "rest");
}

TEST_CASE_FIXTURE(Preprocessing, "the version gives the profile") {
  tokens("\n// comment\n#version 100");
  CHECK(shader.profile == Profile::webgl1);
  tokens("/* comment */ # version 300 es");
  CHECK(shader.version == 300);
  CHECK(shader.profile == Profile::webgl2);
  CHECK_FALSE(shader.is_foreign);
  CHECK(tokens("#version 310 es\na").empty());
  CHECK(shader.is_foreign);
  tokens("#version 450 core");
  CHECK_FALSE(shader.is_es);
  CHECK(tokens("#version 300 \\\nes") == "error: version-not-on-first-line");
}

TEST_CASE_FIXTURE(Preprocessing, "the stage is the caller's, the pragma's or the name's") {
  tokens("");
  CHECK(shader.stage == Stage::vertex);
  tokens("#pragma shader_stage(fragment)");
  CHECK(shader.stage == Stage::fragment);
  source = {.name = "a.glsl"};
  tokens("");
  CHECK_FALSE(shader.stage);
  source.stage = Stage::vertex;
  tokens("#pragma shader_stage(fragment)");
  CHECK(shader.stage == Stage::vertex);
}

TEST_CASE_FIXTURE(Preprocessing, "#extension takes effect at the next token") {
  tokens(
      "#extension GL_EXT_frag_depth : warn\n#extension GL_ANGLE_multi_draw : enable\na b\n"
      "#extension GL_EXT_frag_depth : require\nc");
  REQUIRE(shader.extension_states.size() == 2);
  const ExtensionState& first = shader.extension_states[0];
  CHECK(first.enabled == ExtensionSet{Extension::frag_depth, Extension::multi_draw});
  CHECK(first.warned == ExtensionSet{Extension::frag_depth});
  CHECK(shader.extension_states[1].first_token == 2);
  CHECK(shader.extension_states[1].warned.empty());

  tokens("#extension GL_EXT_frag_depth : enable\n#extension all : disable");
  CHECK(shader.extension_states.back().enabled.empty());
  CHECK(tokens("a\n#extension all : disable") == "error: late-extension");
}

TEST_CASE_FIXTURE(Preprocessing, "a misspelt directive is the only error") {
  CHECK(tokens("#defien A 1\n#if A\n#endif") == "error: unknown-directive");
  CHECK(tokens("#if 1\n#endfi") == "error: unknown-directive");
}

TEST_CASE_FIXTURE(Preprocessing, "by default the page has the extensions that are named anywhere") {
  const std::string test = "#ifdef GL_ANGLE_multi_draw\nyes\n#endif\n";
  const std::string directive = "#extension GL_ANGLE_multi_draw : enable\n";
  files = {{"outer", "#include \"inner\"\n#include \"outer\""}, {"inner", directive}};
  CHECK(tokens(test).empty());
  CHECK(tokens(test + "/*\n" + directive + "*/").empty());
  CHECK(tokens(test + directive) == "yes");
  CHECK(tokens(test + "#if 0\n" + directive + "#endif") == "yes");
  CHECK(tokens(test + "#if 0\n#include \"missing\"\n#include <outer>\n#endif") == "yes");
  tokens("#if 0\n" + directive + "#endif");
  CHECK(shader.available == ExtensionSet{Extension::multi_draw, Extension::image_external});
}

TEST_CASE_FIXTURE(Preprocessing, "an extension must suit the page, the version and the profile") {
  options.extensions = {Extensions::Choice::listed, {"WEBGL_draw_buffers", "OVR_multiview2"}};
  CHECK(holds("GL_EXT_draw_buffers && !defined GL_EXT_frag_depth && !defined GL_OVR_multiview2"));
  CHECK(tokens("#version 300 es\nGL_OVR_multiview2 GL_OVR_multiview GL_EXT_draw_buffers") ==
        "1 GL_OVR_multiview GL_EXT_draw_buffers");
  options.extensions.choice = Extensions::Choice::all;
  options.profile = Profile::webgl2;
  CHECK(tokens("GL_EXT_draw_buffers GL_OES_texture_3D") == "GL_EXT_draw_buffers GL_OES_texture_3D");
  options.profile = Profile::gles;
  CHECK(tokens("GL_EXT_draw_buffers GL_OES_texture_3D") == "1 1");
}

TEST_CASE_FIXTURE(Preprocessing, "warnings can be silenced or made errors") {
  options.warnings_as_errors = true;
  CHECK(tokens("#pragma a\n#define a__b") == "error: unknown-pragma double-underscore-macro");
  options.silenced_warnings = {"unknown-pragma", "error-directive"};
  CHECK(tokens("#pragma a\n#error") == "error: error-directive");
}

TEST_CASE_FIXTURE(Preprocessing, "text keeps the layout and the directives that still matter") {
  CHECK(text("#version 300 es // comment\n"
             "#extension GL_ANGLE_multi_draw:/**/require\n"
             "#define MINUS -\n"
             "#define ADD(a, b) (a + b)\n"
             "void main() {\n"
             "  /* comment */ x = -MINUS ADD(1,\n"
             "     v.y);\n"
             "\n"
             "\tf(a,  /* b */ __LINE__);\n"
             "#pragma debug(on)\n"
             "}") ==
        "#version 300 es\n"
        "#extension GL_ANGLE_multi_draw: require\n"
        "void main() {\n"
        "  x = - - (1 + v.y);\n"
        "\n"
        "\tf(a, 9);\n"
        "#pragma debug(on)\n"
        "}\n");
}

TEST_CASE_FIXTURE(Preprocessing, "text of other GLSL versions is left for glslang to judge") {
  std::vector<TextToken> places;
  const ForeignMacros macros = [](std::string_view name, std::string_view version,
                                  std::optional<Stage>) {
    return name == "GL_ARB_x" && version == "450 core" ? std::optional(2) : std::nullopt;
  };
  const std::string result = text(
      "#version 450 core\n#extension GL_GOOGLE_include_directive : enable\n"
      "#extension GL_ARB_x : require\n#if GL_ARB_x == 2 && !defined GL_ES && !NOTHING\n"
      "f(\"a // b\", 1.0lf)\n#endif",
      {&places, macros});
  CHECK(result == "#version 450 core\n#extension GL_ARB_x : require\nf(\"a // b\", 1.0lf)\n");
  REQUIRE(places.size() == 8);
  CHECK(result.substr(places[6].offset, places[6].length) == "1.0lf");
  CHECK(sources.position_of(places[6].location).line == 5);
  CHECK(sources.position_of(places[6].location).column == 13);
}

TEST_CASE_FIXTURE(Preprocessing, "another compiler's macros may depend on the stage") {
  const ForeignMacros macros = [](std::string_view, std::string_view, std::optional<Stage> stage) {
    return std::optional(stage == Stage::compute ? 1 : 0);
  };
  const std::string test = "#if GL_COMPUTE_SHADER\nyes\n#endif";
  CHECK(text("#version 450\n" + test, {nullptr, macros}) == "#version 450\n");
  CHECK(text("#version 450\n#pragma shader_stage(compute)\n" + test, {nullptr, macros}) ==
        "#version 450\nyes\n");
}

TEST_CASE_FIXTURE(Preprocessing, "GL_EXT_spirv_intrinsics lets a macro start with GL_") {
  const std::string use = "#define GL_EXT_frag_depth 7\nGL_EXT_frag_depth";
  CHECK(text("#version 450\n" + use) == "error: reserved-macro-name");
  CHECK(
      text("#version 450\n#extension GL_EXT_spirv_intrinsics : enable\n" + use).ends_with("\n7\n"));
  CHECK(tokens("#extension GL_EXT_frag_depth : enable\nGL_EXT_frag_depth") == "1");
}

}  // namespace esslc::test
