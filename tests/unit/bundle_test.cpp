#include <doctest/doctest.h>
#include <fmt/format.h>

#include <map>

#include "tests/support/repeated.h"
#include "tests/unit/shader.h"

namespace esslc::test {
namespace {

struct Bundling {
  Bundling() {
    options.read_include = [this](const IncludeRequest& request) -> std::optional<File> {
      const auto found = files.find(request.name);
      if (found == files.end()) return {};
      return File{found->first, found->second};
    };
  }

  // The output or, if there are errors, their codes.
  std::string bundled(std::string_view text) {
    result = compiler.bundle({"main.frag", text}, options);
    return result.ok ? result.output : "error: " + errors_of(result);
  }

  // Without the last line end.
  std::string minified(std::string_view text) {
    options.minify = true;
    const std::string output = bundled(text);
    options.minify = false;
    return output.substr(0, output.size() - (output.ends_with('\n') ? 1 : 0));
  }

  // As the engine's preprocessor would have it, with single spaces.
  std::string expanded(std::string_view text, std::vector<MacroOption> macros = {}) {
    Options with_macros = options;
    with_macros.macros = std::move(macros);
    std::string words;
    for (const char c : compiler.preprocess({"main.frag", text}, with_macros).output) {
      if (c > ' ' || (!words.empty() && words.back() != ' ')) words += c > ' ' ? c : ' ';
    }
    return words;
  }

  Compiler compiler;
  Options options;
  std::map<std::string, std::string, std::less<>> files;
  Result result;
};

// ---- Joining

TEST_CASE_FIXTURE(Bundling, "a bundle has its files, and all else as it was written") {
  files = {{"a", "\xEF\xBB\xBF// a\r\n#define A \\\r\n  1\r\n#include b"}, {"b", "b // \\"}};
  options.preludes = {{"prelude", "#version 300 es\nuniform float engine;"}};
  options.macros = {{"FOG", "1"}};
  CHECK(bundled("/* mark */\n#ifndef FOG\n\t#include 'a'; // why\n#endif\n  x  ;") ==
        "/* mark */\n#ifndef FOG\n// a\n#define A \\\n  1\nb // \\ \n#endif\n  x  ;\n");
  CHECK(result.includes == std::vector<std::string>{"a", "b"});
  CHECK(bundled("// #include a\n/*\n#include a\n*/\n") == "// #include a\n/*\n#include a\n*/\n");
}

TEST_CASE_FIXTURE(Bundling, "an engine's chunk stays, even if a file has its name") {
  files = {{"common", "file"}, {"lib/fog.glsl", "fog"}};
  CHECK(bundled("\t#include <common>\n#include <lib/fog.glsl>\n#include<a.b>[0..n]\n") ==
        "\t#include <common>\nfog\n#include<a.b>[0..n]\n");
}

TEST_CASE_FIXTURE(Bundling, "a missing file is an error wherever it may be active") {
  files = {{"a", "a"}};
  CHECK(bundled("#include a\n#ifdef RARE\n#include b\n#endif") == "error: include-not-found");
  CHECK(result.includes == std::vector<std::string>{"a"});
  CHECK(bundled("#if 0\n#include b\n#endif\n") == "#if 0\n#endif\n");
  CHECK(bundled("#include\n#endif\n#if A\n/*") ==
        "error: malformed-directive unmatched-conditional unterminated-conditional "
        "unterminated-comment");
}

TEST_CASE_FIXTURE(Bundling, "a file is read once, whichever of its includes are active") {
  files = {{"a", "#pragma once\na"}, {"b", "#include a\nb"}};
  CHECK(bundled("#include a\n#if X\n#include b\n#endif\n#include a") == "a\n#if X\nb\n#endif\n");

  SUBCASE("by a pragma") {}
  SUBCASE("by the option") {
    files["a"] = "a";
    options.include_once = true;
  }
  const std::string text = bundled("#ifdef X\n#include b\n#endif\nmiddle\n#include a\n#include a");
  files.clear();
  CHECK(expanded(text) == "middle a ");
  CHECK(expanded(text, {{"X"}}) == "a b middle ");
}

TEST_CASE_FIXTURE(Bundling, "two bundles can be joined, though each needs a macro for a file") {
  const std::string_view source = "#if X\n#include a\n#endif\n#include a";
  files = {{"a", "#pragma once\nfirst"}};
  const std::string first = bundled(source);
  files = {{"a", "#pragma once\nsecond"}};
  CHECK(expanded(first + bundled(source), {{"X"}}) == "first second ");
}

TEST_CASE_FIXTURE(Bundling, "guards end a cycle, and a file that they have read is not repeated") {
  files = {{"a", "#ifndef A\n#define A\n#include b\na\n#endif"},
           {"b", "#if !defined(B)\n#define B\n#include a\nb\n#endif"},
           {"c", "#ifdef C\n#else\n#define C\n#include c\n#endif"},
           {"endless", "#ifdef X\n#include endless\n#include endless\n#endif"}};
  CHECK(bundled("#include a\n#include a") ==
        "#ifndef A\n#define A\n#if !defined(B)\n#define B\nb\n#endif\na\n#endif\n");
  CHECK(expanded(bundled("#include a\n#include b"), {{"A"}}) == "b ");
  CHECK(expanded(bundled("#include a\n#undef A\n#include c")) == "b a ");
  files["main.frag"] = "#ifdef AGAIN\nagain\n#else\n#define AGAIN\n#include main.frag\n#endif";
  CHECK(expanded(bundled(files["main.frag"])) == "again ");
  CHECK(bundled("#include endless") == "error: includes-too-deep");
}

TEST_CASE_FIXTURE(Bundling, "a bundle has one #version, on its first line") {
  files = {{"a", "// a\n#version 300 es\n#extension GL_OVR_multiview2 : require\n"}};
  const std::string rest = "// a\n#extension GL_OVR_multiview2 : require\n";
  CHECK(bundled("// c\n#version 300 es\n#include a") == "#version 300 es\n// c\n" + rest);
  CHECK(result.version == 300);
  CHECK(bundled("\n#include a") == "#version 300 es\n\n" + rest);
  CHECK(bundled("x\n#include a") == "x\n" + rest);
  CHECK(bundled("#version 100\n#include a") == "error: conflicting-version");
}

TEST_CASE_FIXTURE(Bundling, "__LINE__ and __FILE__ keep their values") {
  files = {{"a", "#pragma once\n\n#line 40 7\n#include b\nHERE , __FILE__"}, {"b", "\nHERE ,"}};
  const std::string_view source =
      "#version 100\n#define HERE \\\n__LINE__\n#ifdef X\n#include a\n#else\nHERE ,\n#endif\n"
      "/*\n*/ HERE , \\\nHERE , __FILE__";
  for (const bool minify : {false, true}) {
    options.minify = minify;
    const auto numbers = [&](std::vector<MacroOption> macros) {
      std::string text = expanded(bundled(source), std::move(macros)).substr(13);
      std::erase(text, ' ');
      return text;
    };
    CHECK(numbers({}) == "7,10,11,0");
    CHECK(numbers({{"X"}}) == "2,41,710,11,0");
  }
}

// ---- Minifying

TEST_CASE_FIXTURE(Bundling, "a whole shader keeps its interface, and loses what it does not use") {
  CHECK(minified(R"(
    uniform float amount;
    uniform float unread;
    struct Light { float power; };
    const float unusedScale = 2.0, usedScale = 3.0;
    const float unusedLimit = 1.0;
    float unusedHelper(void) { return unusedLimit * ENGINE_MACRO; }
    float shade(in Light light) {
      float power = light.power;
      float twice = power * usedScale;
      return twice;
    }
    void main() { gl_FragColor = vec4(shade(Light(amount))); })") ==
        "uniform float amount;uniform float unread;struct Light{float power;};"
        "const float _c=2.,_a=3.;float _b(Light x){float y=x.power,z=y*_a;return z;}"
        "void main() {gl_FragColor=vec4(_b(Light(amount)));}");
}

TEST_CASE_FIXTURE(Bundling, "an unused function stays if it is unclear where it ends") {
  const std::string text =
      "void used();void main(){used();}void unused(){\n#if A\nabs(\n#else\nsin(\n#endif\n1.);}"
      "void used(){\n#if A\nabs(1.)\n#else\nsin(1.)\n#endif\n;}";
  CHECK(minified(text) == text);
}

TEST_CASE_FIXTURE(Bundling, "a chunk without a sure main keeps its global names") {
  CHECK(minified("const float half_turn = 3.0; float twice(float value) { return value; }") ==
        "const float half_turn=3.;float twice(float x){return x;}");
  CHECK(minified("vec3 moved = vec3(0); if (moved.x > 0.0) { float step = 1.0; moved *= step; }") ==
        "vec3 moved=vec3(0);if(moved.x>0.){float x=1.;moved*=x;}");
  CHECK(minified("float helper;\n#ifdef DEMO\nvoid main(){}\n#endif") ==
        "float helper;\n#ifdef DEMO\nvoid main(){}\n#endif");
}

TEST_CASE_FIXTURE(Bundling, "what a chunk or an engine's macro could name keeps its name") {
  for (const char* place :
       {"\n#include <chunk>\n", "\n#pragma hook\n", "HOOK;", "hook(1);", "gl_FragCoord.HOOK;"}) {
    CHECK(minified(fmt::format("float spare(float value) {{ return value; }} void main(){{"
                               "float outer; {{ float apart; }} {{{}float later; }} }}",
                               place)) ==
          fmt::format("float spare(float x){{return x;}}void main(){{"
                      "float outer;{{float x;}}{{{}float later;}}}}",
                      place));
  }
}

TEST_CASE_FIXTURE(Bundling, "the text's own macro exposes nothing, if it is surely an expression") {
  const auto function = [&](const std::string& definition) {
    const std::string text = minified(definition + "\nfloat f(float value) { return M(value); }");
    return text.substr(text.rfind('\n') + 1);
  };
  CHECK(function("#define M(v) abs(v)") == "float f(float x){return M(x);}");
  CHECK(function("#if A\n#define M abs\n#else\n#define M(x) x\n#endif") ==
        "float f(float x){return M(x);}");
  for (const char* definition : {"#ifndef M\n#define M abs\n#endif", "#define M(v) value",
                                 "#define M(field) gl_FragCoord.field", "#define M(v) OTHER",
                                 "#define M abs\n#undef M", "#define M(v) v; discard"}) {
    CHECK_MESSAGE(function(definition) == "float f(float value){return M(value);}", definition);
  }
}

TEST_CASE_FIXTURE(Bundling, "a name is short only if every definition gives it one meaning") {
  const auto is_renamed = [&](std::string_view statements) {
    return minified(fmt::format("void f() {{\n{}\n}}", statements)).find("level") ==
           std::string::npos;
  };
  CHECK(is_renamed("#if A\nint level;\n#else\nint level;\n#endif\nlevel++;"));
  CHECK(is_renamed("#if A\nint level;\n#endif\n#if A\nlevel++;\n#endif"));
  CHECK(!is_renamed("#if A\nint level;\n#endif\nlevel++;"));
  CHECK(!is_renamed("#if A\nint level;\n#endif\n#undef A\n#if A\nlevel++;\n#endif"));
  CHECK(!is_renamed("int level; {\n#if A\nint level;\n#endif\nlevel++; }"));
  CHECK(!is_renamed("#if A\nfor (int level;;) {\n#endif\nlevel++;\n#if A\n}\n#endif"));
  CHECK(!is_renamed("for (int level;;) if (true) break;\n#if A\nelse level++;\n#endif"));
  CHECK(!is_renamed("vec2 level; level.\n#if A\nlevel\n#endif\n;"));
}

TEST_CASE_FIXTURE(Bundling,
                  "a function behind a file's guard keeps its name, and exposes nothing") {
  CHECK(minified("#ifndef FOG\n#define FOG\nint spare() { return 0; } int fog() { return 1; }\n"
                 "#endif\nvoid main(){ int level = fog(); }") ==
        "#ifndef FOG\n#define FOG\nint fog(){return 1;}\n#endif\nvoid main(){int x=fog();}");
}

TEST_CASE_FIXTURE(Bundling, "a new name is none that the text or the engine is known to have") {
  options.macros = {{"z", "1"}};
  options.preludes = {{"engine", "uniform float time, _a; float luma(vec3 w) { return 0.; }"}};
  CHECK(minified("#define y 0\nuniform float x; float luma(vec2 c) { return 1.0; } float gain;"
                 "void main(){ float level = x * time * gain; }") ==
        "#define y 0\nuniform float x;float luma(vec2 x){return 1.;}float _b;"
        "void main(){float w=x*time*_b;}");
}

TEST_CASE_FIXTURE(Bundling, "a function that may be one of several overloads keeps its name") {
  for (const char* function : {"float luma(vec4 x){return luma(x.rgb);}", "float luma(vec4 x);"}) {
    const std::string text = std::string(function) + "void main(){luma(vec4(1));}";
    CHECK(minified(text) == text);
  }
  CHECK(minified("float mix(float x){return x;}void main(){mix(mix(1.),2.,3.);}") ==
        "float mix(float x){return x;}void main(){mix(mix(1.),2.,3.);}");
}

TEST_CASE_FIXTURE(Bundling, "literals, parentheses and braces are as short as is safe") {
  const auto body = [&](std::string_view statements) {
    const std::string_view head = "uniform float a,b;void f(){";
    const std::string text = minified(fmt::format("{}{}}}", head, statements));
    return text.substr(head.size(), text.size() - head.size() - 1);
  };
  CHECK(body("0.50, 1000.0, 0.00025, 3.141592653589793, 1.5E+01, 0.0, 010, 1.0f;") ==
        ".5,1e3,25e-5,3.1415927,15.,0.,010,1.0f;");
  CHECK(body("a, vec3(1.0, 1.0, 1), vec2(-0.0, 2.0), mat2(1.0, 1.0, 1.0, 1.0), ivec2(1.5, 1.5);") ==
        "a,vec3(1),vec2(-0.,2),mat2(1,1,1,1),ivec2(1.5,1.5);");
  CHECK(body("a - -b, a + +b, a++ + b, a - (-b), 0xE + 1, 1 .x;") ==
        "a- -b,a+ +b,a+++b,a- -b,0xE +1,1 .x;");
  CHECK(body("(a * b) + (a * (b + a)) - (a - b); return ((a, b)), (-a).x, (a < b) ? (a) : b;") ==
        "a*b+a*(b+a)-(a-b);return(a,b),(-a).x,a<b?a:b;");
  CHECK(body("(SUM) * a;") == "(SUM)*a;");
  CHECK(body("if (a < b) { a++; } else { for (;;) { break; } }") ==
        "if(a<b)a++;else for(;;)break;");
  CHECK(body("if (a < b) { if (b < a) { a++; } } else { STEPS; }") ==
        "if(a<b){if(b<a)a++;}else{STEPS;}");
}

TEST_CASE_FIXTURE(Bundling, "directives keep the form that engines look for") {
  CHECK(minified("\n  #  include <common> // c\n#define F( a, b )  ( a+ 1.0 ) /* c */ * b\n"
                 "#define G (1)\n#if defined( A ) && B > 0\n#extension GL_a : enable\n#endif") ==
        "\n#include <common>\n#define F(a,b)( a+ 1.0 ) * b\n#define G (1)\n#if defined(A)&&B>0\n"
        "#extension GL_a : enable\n#endif");
  CHECK(minified("void f() { float sum;\n#pragma unroll_loop_start\n"
                 "for ( int i = 0; i < 2; i ++ ) { sum += 1.0; }\n#pragma unroll_loop_end\n}") ==
        "void f(){float sum;\n#pragma unroll_loop_start\nfor(int i=0;i<2;i++){sum+=1.;}\n"
        "#pragma unroll_loop_end\n}");
}

TEST_CASE_FIXTURE(Bundling, "text that is not plain GLSL only loses white space") {
  CHECK(minified("void f(float value) {\n  ${type} y = 1.0;\n  @import a.b\n  value ++;\n}") ==
        "void f(float value){\n${type} y = 1.0;\n@import a.b\nvalue++;}");
  CHECK(minified("#define N(a) a##1\nvoid f(int value) { N(1.0); }") ==
        "#define N(a)a##1\nvoid f(int value){N(1.0);}");
  CHECK(minified("#include <a//b>\nuniform int list[%count%];") ==
        "#include <a//b>\nuniform int list[%count%];");
}

TEST_CASE_FIXTURE(Bundling, "nesting of any depth is minified") {
  for (const char* opening : {"{", "if(true)", "struct{", "(", "for(;;){", "\n#if A\n{"}) {
    const std::string closing = opening[0] == '\n' ? repeated("\n#endif", 20000) : "";
    minified("void f(){" + repeated(opening, 20000) + closing);
    CHECK_MESSAGE(result.output.size() > 20000, opening);
  }
}

}  // namespace
}  // namespace esslc::test
