// Corners where the specification alone would not tell the verdict. Each is Chromium's.

#include <doctest/doctest.h>

#include "tests/unit/shader.h"

namespace esslc::test {
namespace {

struct Verdict {
  const char* globals;
  const char* body;
  const char* errors = "";
};

void check_all(const std::string& head, std::initializer_list<Verdict> verdicts,
               const char* name = "a.vert", const Options& options = {}) {
  Compiler compiler;
  for (const Verdict& verdict : verdicts) {
    const std::string text = head + verdict.globals + "\nvoid main() { " + verdict.body + " }\n";
    CAPTURE(text);
    CHECK(errors_of(compiler.translate({name, text}, options)) == verdict.errors);
  }
}

TEST_CASE("corners of ESSL 3.00") {
  check_all(
      "#version 300 es\n",
      {
          {"float sin;", ""},
          {"void sin(int x) {}", "", "builtin-redefined"},
          {"float mix(float x) { return x; }", "gl_PointSize = mix(mix(1.0, 2.0, 0.5));"},
          {"float dFdx(float x) { return x; }", ""},
          {"struct S { int a; };", "int S = S(1).a; S++;"},
          {"", "const int a = 1; { const int a = a + 1; float b[a]; b[1] = 0.0; }"},
          {"", "int a = a;", "undeclared-identifier"},
          {"", "float a, b; (a, b) = 1.0; (true ? a : b) = 2.0;"},
          {"float a, b;", "(a, b) = 1.0;", "not-assignable"},
          {"", "float a; +a = 1.0;", "not-assignable"},
          {"", "vec2 a; a.xx[1] = a.yy.rg[0] = 1.0;"},
          {"", "vec2 a; a.xx.x = 1.0;", "not-assignable"},
          {"", "float a[(1, 2)];", "not-constant"},
          {"", "const bool a = false && gl_VertexID == 0;", "not-constant"},
          {"int n; int[2] f() { ++n; return int[](1, 2); }", "const int size = f().length() + 1;"},
          {"int[2] f() { return int[](1, 2); }", "float a[f().length()];", "not-constant"},
          {"", "vec2 a; a[(0, 2)]; a[(0, -1)];", "index-out-of-range"},
          {"", "vec2 a; int i; a[true ? (0, -1) : i];", "index-out-of-range"},
          {"", "vec2 a; a[+(0, -1)];"},
          {"int[2] f() { return int[](1, 2); }", "const int a = (0, f().length());",
           "not-constant"},
          {"int[2] f() { return int[](1, 2); }", "float a[true ? 1 : f().length()];"},
          {"", "float[] a = float[](1.0), b = float[](1.0, 2.0); b[1] = a[0];"},
          {"", "for (int i = 0, j = 2; bool more = i < j; ++i) {}"},
          {"", "while (bool once = true) {}"},
          {"", "bool going = true; while (going) {} going = false;"},
          {"", "do {} while (true);"},
          {"uniform B { int a; } b;", "for (int i = 0; i < 1; b) ++i;"},
          {"uniform B { int a; } b;", "b;", "block-as-value"},
          {"", "switch (1) {} switch (1) { case 1: ; }"},
          {"", "switch (1) { ; case 1: break; }", "statement-before-case"},
          {"", "switch (1) { if (false) gl_PointSize = 1.0; case 1: break; }"},
          {"", "switch (1) { case 1: if (false) {} else if (false) {} }", "empty-case"},
          {"", "switch (1) { case 1: if (false) {} else {} }"},
          {"float; in float, a; void f(const void);", ""},
          {"void f() {};", "", "syntax-error"},
          {"struct S { float gl_Position; };", "S s; gl_PointSize = s.gl_Position;"},
          {"in struct S { float a; };", ""},
          {"in struct S { float a; } s;", "", "interface-type"},
          {"void f(const int a); void f(int a) {}", "", "conflicting-declaration"},
          {"void f(highp int a); void f(lowp int a) {}", "f(1);"},
          {"void f(); void g() { f(); }", "", "undefined-function"},
      });
}

TEST_CASE("corners of ESSL 1.00") {
  check_all("", {
                    {"float sin(int x) { return 1.0; }", "gl_PointSize = sin(1) + sin(1.0);"},
                    {"", "float a[(1, 2)]; a[1] = 0.0;"},
                    {"void f(float[2] a) {} struct S { float[2] a; };", ""},
                    {"float[2] a;", "", "needs-essl-300"},
                    {"void f() {}", "true ? f() : f(); f(), f();"},
                    {"uniform int i; uniform vec2 v;", "gl_PointSize = v[i];"},
                    {"uniform int i; uniform mat2 m;", "gl_PointSize = m[i][i];", "index-form"},
                    {"", "vec2 v; for (float x = 0.0; x < 2.0; x += 1.0) v[int(abs(x))] = x;"},
                    {"", "for (int i = 0; 2 > i; ++i) {}", "loop-form"},
                    {"", "for (int i = 0; i < 2; +i++) {}", "loop-form"},
                    {"", "for (int i = 0; (0, i < 2); true ? i++ : i--) {}"},
                    {"float a = gl_DepthRange.near;", "", "not-constant"},
                    {"int packed;", "", "reserved-word"},
                    {"int filter, layout, uint, sample;", ""},
                });
}

TEST_CASE("draw buffers depend on the context") {
  const Verdict two_buffers{"float a[gl_MaxDrawBuffers - 1];", ""};
  const std::string head = "precision mediump float;\n";
  check_all(head, {{two_buffers.globals, "", "array-size"}}, "a.frag");
  check_all(head, {two_buffers}, "a.frag", {.profile = Profile::webgl2});
  check_all("#extension GL_EXT_draw_buffers : require\n" + head,
            {two_buffers,
             {"", "gl_FragData[7] = vec4(1);"},
             {"", "gl_FragData[8] = vec4(1);", "index-out-of-range"}},
            "a.frag");
}

TEST_CASE("extensions that only gles has") {
  const Options gles{.profile = Profile::gles};
  check_all("#extension GL_OES_texture_3D : require\n",
            {{"uniform lowp sampler3D s;", "gl_Position = texture3DLod(s, vec3(0), 0.0);"}},
            "a.vert", gles);
  check_all("#extension GL_EXT_shadow_samplers : require\n",
            {{"uniform sampler2DShadow s;", "gl_FragColor = vec4(shadow2DEXT(s, vec3(0)));"}},
            "a.frag", gles);
  check_all("", {{"uniform lowp sampler3D s;", "", "extension-disabled"}}, "a.frag", gles);
}

TEST_CASE("a browser has external images without being asked") {
  const std::string extension = "#extension GL_OES_EGL_image_external";
  for (const Profile profile : {Profile::webgl1, Profile::webgl2}) {
    check_all(extension + " : require\n",
              {
                  {"uniform samplerExternalOES s;", "gl_Position = texture2D(s, vec2(0));"},
                  {"uniform samplerExternalOES s[2];", "", "external-sampler-array"},
                  {"struct S { samplerExternalOES s[2]; }; uniform S s;", ""},
              },
              "a.vert", {.profile = profile, .extensions = {Extensions::Choice::listed}});
  }
  const Verdict look_up{"uniform samplerExternalOES s;", "gl_Position = texture(s, vec2(0));"};
  check_all("#version 300 es\n" + extension + "_essl3 : require\n", {look_up});
  check_all("#version 300 es\n" + extension + " : require\n",
            {{look_up.globals, ""}, {look_up.globals, look_up.body, "extension-disabled"}});
}

TEST_CASE("a comma may give a struct that holds a sampler, but not for one of its fields") {
  const std::string head =
      "struct S { sampler2D map; float k; }; uniform S s, t[2]; float x; void f(S a) {}\n";
  check_all(head, {
                      {"", "x++, s; s, s; f((x++, s));"},
                      {"", "x = (x, t[0]).k;"},
                      {"", "x = (x, s).k;", "sampler-struct-after-comma"},
                      {"", "x = (x++, t)[0].k;", "sampler-struct-after-comma"},
                  });
  check_all(head, {{"", "x = (x++, s).k;"}}, "a.vert", {.profile = Profile::gles});
}

TEST_CASE("a built-in variable cannot be redeclared once it is invariant") {
  const std::string head = "#version 300 es\n#extension GL_ANGLE_clip_cull_distance : require\n";
  check_all(head, {
                      {"out float gl_ClipDistance[2]; invariant gl_ClipDistance;", ""},
                      {"invariant gl_ClipDistance; out float gl_ClipDistance[2];", "",
                       "builtin-redeclaration"},
                  });
  check_all(head, {{"invariant gl_CullDistance;", ""}}, "a.frag");
}

TEST_CASE("a lone stage must fit in the limits that are set, and only then") {
  const Options minimum{.minimum_limits = true};
  const Verdict bones{"uniform vec4 bones[5000];", "gl_Position = bones[0];"};
  check_all("", {bones});
  check_all("", {{bones.globals, bones.body, "too-many-uniforms"}}, "a.vert",
            {.limits = {.max_vertex_uniform_vectors = 4999}});
  check_all(
      "",
      {
          {"uniform vec4 a[128];", "gl_Position = a[0];"},
          {"uniform vec4 a[129];", "gl_Position = a[0];", "too-many-uniforms"},
          {"uniform vec4 a[129];", "if (false) gl_Position = a[0];"},
          {"uniform sampler2D s;", "gl_Position = texture2D(s, vec2(0));", "too-many-samplers"},
          {"attribute mat4 a, b, c;", "gl_Position = a[0] + b[0] + c[0];", "too-many-attributes"},
          // A fragment shader that does not read it would link.
          {"varying vec4 v[9];", "v[0] = vec4(1);"},
      },
      "a.vert", minimum);
  check_all("precision lowp float;\n",
            {
                {"varying vec4 v[8];", "gl_FragColor = v[0];"},
                {"varying vec4 v[9];", "gl_FragColor = v[0];", "too-many-varyings"},
                {"varying vec4 v[8];", "gl_FragColor = v[0] + gl_FragCoord;", "too-many-varyings"},
            },
            "a.frag", minimum);
  check_all("#version 300 es\nprecision lowp float;\n",
            {
                {"uniform B { vec4 a[1025]; };", "", "uniform-block-too-large"},
                {"uniform B { vec4 a; } b[13];", "", "too-many-uniform-blocks"},
            },
            "a.frag", minimum);
}

TEST_CASE("where `centroid` must match, the fragment shader decides") {
  const Source vertex{"a.vert", R"(#version 300 es
    centroid out vec2 a;
    out vec2 b;
    void main() { a = b = vec2(0); })"};
  const Source fragment{"a.frag", R"(#version 300 es
    in lowp vec2 a;
    centroid in lowp vec2 b;
    out lowp vec4 colour;
    void main() { colour = vec4(a, b); })"};
  const auto vertex_output = [&](Target target) {
    return Compiler().translate(vertex, fragment, {.target = target}).vertex.output;
  };
  CHECK(vertex_output(Target::glsl410).find("\nout vec2 a;\ncentroid out vec2 b;") !=
        std::string::npos);
  CHECK(vertex_output(Target::glsl120).find("\nvarying vec2 a;\ncentroid varying vec2 b;") !=
        std::string::npos);
  CHECK(vertex_output(Target::glsl460).find("\ncentroid out vec2 a;\nout vec2 b;") !=
        std::string::npos);
}

TEST_CASE("a distance array without a size") {
  check_all(
      "#version 300 es\n#extension GL_ANGLE_clip_cull_distance : require\n",
      {
          {"", "gl_ClipDistance[2] = 1.0; gl_ClipDistance;"},
          {"float[8] all_of_them() { return gl_ClipDistance; }", "all_of_them();"},
          {"void f(float a[8]) {}", "f(gl_ClipDistance);", "unsized-distances"},
          {"", "gl_ClipDistance.length();", "unsized-distances"},
          {"out float gl_ClipDistance[2];", "int a[gl_ClipDistance.length()];", "not-constant"},
          {"int n = gl_ClipDistance.length();", "gl_ClipDistance[0] = 1.0;", "not-constant"},
      });
}

TEST_CASE("the length of a distance array comes from indices that are still to be read") {
  const Result result = translate({"a.vert", R"(#version 300 es
    #extension GL_ANGLE_clip_cull_distance : require
    flat out int count;
    void main() { count = gl_ClipDistance.length(); gl_ClipDistance[2] = 1.0; })"});
  CHECK_MESSAGE(result.output.find("count = int(3);") != std::string::npos, result.output);
}

TEST_CASE("a depth layout is for gl_FragDepth alone") {
  check_all("#version 300 es\n#extension GL_EXT_conservative_depth : require\n",
            {
                {"layout(depth_less) out highp float gl_FragDepth;", "gl_FragDepth = 0.0;"},
                {"layout(depth_less) out highp float;", "", "misplaced-qualifier"},
            },
            "a.frag");
}

TEST_CASE("only a fragment output cannot repeat its location") {
  const std::string head = "#version 300 es\nlayout(location = 0, location = 1) ";
  check_all(head, {{"in vec4 a;", ""}});
  check_all(head, {{"out lowp vec4 a;", "", "layout-value"}}, "a.frag");
}

TEST_CASE("a fragment output takes only constant indices, even as a vector") {
  check_all("#version 300 es\nuniform int i;\nout lowp vec4 colour;\n",
            {
                {"", "colour[i] = 1.0;", "not-constant"},
                {"", "colour.rgb[i] = 1.0;"},
            },
            "a.frag");
}

TEST_CASE("1.00's outputs keep their loop indices in 3.00") {
  for (const std::string target :
       {"gl_FragColor[i] = 1.0", "gl_FragData[i] = vec4(1)", "gl_FragData[0][i] = 1.0"}) {
    const std::string text = "void main() { for (int i = 0; i < 1; ++i) " + target + "; }";
    const Result result = translate({"a.frag", text}, {.target = Target::essl300});
    CAPTURE(result.output);
    CHECK(errors_of(Compiler().check({"a.frag", result.output})).empty());
  }
}

TEST_CASE("gl_FragData may be passed whole without ever being written") {
  const Source source{"a.frag", "void f(lowp vec4 a[1]) {} void main() { f(gl_FragData); }"};
  CHECK(translate(source, {.target = Target::glsl120}).ok);
}

TEST_CASE("a switch that ends in `if (false)` is written so that it is accepted again") {
  for (const std::string ending : {"; if (false) i++;", "if (false) i++; else {}",
                                   "if (false) i++; else { if (false) i--; }"}) {
    const std::string text =
        "#version 300 es\nvoid main() { int i = gl_VertexID; switch (i) { case 1: " + ending +
        "} }";
    for (const bool minify : {false, true}) {
      const Result result = translate({"a.vert", text}, {.minify = minify});
      CAPTURE(result.output);
      CHECK(errors_of(Compiler().check({"a.vert", result.output})).empty());
    }
  }
}

TEST_CASE("WEBGL_blend_func_extended") {
  check_all("#extension GL_EXT_blend_func_extended : require\n",
            {
                {"", "gl_FragColor = gl_SecondaryFragColorEXT = vec4(1);"},
                {"", "gl_FragData[0] = gl_SecondaryFragColorEXT = vec4(1);", "conflicting-outputs"},
            },
            "a.frag");
  check_all(
      "#version 300 es\n#extension GL_EXT_blend_func_extended : require\nprecision lowp float;\n",
      {
          {"layout(location = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b;",
           "a = b = vec4(1);"},
          {"layout(location = 1, index = 1) out vec4 b;", "", "location-limit"},
          {"layout(location = 0, index = 2) out vec4 b;", "", "layout-value"},
      },
      "a.frag");
}

}  // namespace
}  // namespace esslc::test
