// Shaders in scripts and components, presets, and the rule against false errors.

#include <map>
#include <random>

#include <doctest/doctest.h>

#include "tests/cli/memory_files.h"
#include "tests/cli/scratch.h"
#include "translator/base/format.h"
#include "translator/project/session.h"

namespace esslc::test {
namespace {

using Tree = std::map<std::string, std::string>;

struct Collected final : project::Report {
  void file(std::string_view, bool, Diagnostics found) override {
    all.insert(all.end(), found.begin(), found.end());
  }
  void program(const project::Job&, bool ok, Diagnostics found) override { file({}, ok, found); }

  std::vector<Diagnostic> all;
};

std::vector<Diagnostic> diagnostics_of(const Tree& tree,
                                       const project::Order& order = {.paths = {"."}}) {
  MemoryFiles memory;
  for (const auto& [name, text] : tree) memory.files["/game/" + name] = text;
  Collected report;
  project::run(order, {.file_system = memory, .report = report});
  return report.all;
}

// "no-such-field@oops not-checked": each code, and for an error the text that it marks in ASCII.
std::string said_of(const Tree& tree, const project::Order& order = {.paths = {"."}}) {
  std::string said;
  for (const Diagnostic& found : diagnostics_of(tree, order)) {
    said.append(said.empty() ? "" : " ").append(found.code);
    const Position& at = found.position;
    if (found.severity == Severity::warning || at.line == 0) continue;
    said += '@' + at.excerpt.substr(at.excerpt_column - 1, at.length);
  }
  return said;
}

void check_scripts(std::initializer_list<std::pair<std::string, std::string>> cases,
                   Tree tree = {}) {
  for (const auto& [script, expected] : cases) {
    tree["app.tsx"] = script;
    CHECK_MESSAGE(said_of(tree, {.paths = {"app.tsx"}}) == expected, script);
  }
}

const std::string oops = "void main() { gl_Position = vec4(0).oops; }";
const std::string found_oops = "no-such-field@oops";

TEST_CASE("every spelling of a string is found, and nothing else") {
  check_scripts({
      {"f(`" + oops + "`)", found_oops},
      {"x = 'void\\n' + 'main' + ('() {' + \"\\tgl_Position\") + ' = vec4(0).oops; }'", found_oops},
      {"x = ['void main() { // a', 'gl_Position.oops; }'].join('\\n')", found_oops},
      {"x = 'void main() {'.concat('gl_Position', '.oops; }')", found_oops},
      {"x = String.raw`// \\n junk\n" + oops + "`", found_oops},
      {"x = <p>It's <Node vert=\"" + oops + "\" /></p>", found_oops},
      {"x = `\n#version 300 es\nvoid main() { gl_Position.x; }`.trim()", ""},
      {"// `" + oops + "`\nx = /`" + oops + "`/", ""},
      {"x = 'void main() { printf(\"hello\"); }'; s.replace('void main() {', 'void main() { a();')",
       ""},
      {"const v = 'void main() { gl_Position.x; }'; log('shader: ' + v)", ""},
  });
}

TEST_CASE("constants are filled in, and what is unknown is said") {
  const std::string use = "`uniform vec4 a[2]; void main() { gl_Position = a[${N}]; }`";
  const std::string past_end = "index-out-of-range@${N}";
  check_scripts(
      {
          {"const M = 4, N: number = M / 2; x = " + use, past_end},
          {"var N = 0x2; x = " + use, past_end},
          {"const o = {a: {n: 2}}; const N = o.a['n']; x = " + use, past_end},
          {"import {two as N} from './lib'; x = " + use, past_end},
          {"import * as lib from './lib/numbers.js'; const N = lib.two; x = " + use, past_end},
          {"const N = 2; { const N = 1; x = " + use + " }", ""},
          {"const N = 2; f = ({N}) => " + use, "not-checked"},
          {"const N = 2; for (const N of all) { x = " + use + " }", "not-checked"},
          {"let N = 2; N--; x = " + use, "not-checked"},
          {"import {loop as N} from './lib'; x = " + use, "not-checked"},
          {"x = `void main() { gl_Position = vec4(${a}.0, gl_Position.oops); }`",
           found_oops + " not-checked"},
          {"x = `uniform float ${a}; void main() { ${b}[0] = 1.0; if (gl_Position.x ${c} 1.0) {} "
           "}`",
           "not-checked"},
          {"x = `${noise}\nvoid main() { gl_Position = snoise(); }`", "not-checked"},
      },
      {{"lib/index.ts", "export * from './numbers'"},
       {"lib/numbers.ts", "export * from '.'; const one = 1; export const two = one + one"}});
}

TEST_CASE("an open string keeps only the errors that no host could cure") {
  const auto fragment = [](const std::string& body) {
    return "export const fragment = `void main() { vec4 c; " + body + " }`";
  };
  check_scripts(
      {
          {fragment(""), "not-checked"},
          {fragment("c.oops;"), found_oops + " not-checked"},
          {fragment("c = colr;"), "undeclared-identifier@colr not-checked"},
          {fragment("c = tint * GAIN * viewMatrix;"), "not-checked"},
          {fragment("%loop%"), "not-checked"},
          {fragment("MARKER c.oops;"), found_oops + " not-checked"},
          {fragment("return c;"), "not-checked"},
          {"m = {defines: {N: 0}, vertex: `void main() { 1.0 < N; }`}", "wrong-operands@<"},
          {fragment("c = lib_a() + lib_b(); /* lib_a */"), "not-checked"},
          {"m = {defines: {N: 0}, vertex: `void main() { 1.0 < N; }`}; m.defines.N = '1.0'",
           "not-checked"},
          {"v = `void main() { gl_Position = tint; }`", "not-checked"},
          {"v = `void main() { gl_Position = fromPackage(); }`; import 'engine'", "not-checked"},
          {"v = `#include <chunk>\nvoid main() { gl_Position = unseen(mvPosition); }`",
           "not-checked"},
          {"v = `#include <chunk>\nvoid main() { gl_Position = lone; }`",
           "undeclared-identifier@lone not-checked"},
          {"v = `#if A\n#endif\n" + oops + "`", found_oops + " not-checked"},
          {"const v = `void main() { gl_Position = a b; }`; f(v.replace('a b', c))", "not-checked"},
          {"gl.shaderSource(s, `void main() { vec4 c; gl_FragColor = c; }`)",
           "missing-precision@vec4"},
      },
      {{"head.js", "x = 'uniform vec4 tint;'"},
       {"node_modules/engine/package.json", "{}"},
       {"node_modules/engine/a.js", "x = 'vec4 fromPackage() {}'"}});
}

TEST_CASE("the stages and the programs of strings") {
  const std::string v = "`" + vertex_shader + "`";
  const std::string f = "`" + mismatched_shader + "`";
  const std::string mismatch = "link-type-mismatch@uv";
  check_scripts({
      {"f({a: " + v + ", b: " + f + "})", mismatch},
      {"const a = " + v + ", b = " + f + "; x = <M vs={a} fs={b} />", mismatch},
      {"const SKY_VS = " + v + "\nconst SKY_FS = " + f, mismatch},
      {"const skyVert = " + v + ", seaFrag = " + f, ""},
      {"const invert = " + f + ", blurVert = " + f + ", OFFSET = " + v, ""},
      {"const skyVertex = 'void main() { discard; }'", "misplaced-statement@discard"},
  });
}

TEST_CASE("three's preset follows the material and the installed version") {
  const auto material = [](const std::string& kind, const std::string& rest) {
    return "import * as T from 'three'; new T." + kind + "({" + rest + "})";
  };
  const std::string uses = "vertexShader: `void main() { gl_Position = modelMatrix[0]; }`";
  const std::string defines_luminance =
      "fragmentShader: `float luminance(const in vec3 c) { return c.g; } void main() {}`";
  const std::string chunks = "node_modules/three/src/renderers/shaders/ShaderChunk/";
  Tree tree{{"node_modules/three/package.json", R"({"version": "0.170.0"})"},
            {chunks + "colorspace_pars_fragment.glsl.js", "export default ``"},
            {chunks + "common.glsl.js", "export default `\\n#define PI 3.14`"}};
  check_scripts(
      {
          {material("ShaderMaterial", uses), ""},
          {material("RawShaderMaterial", uses), "undeclared-identifier@modelMatrix"},
          {material("ShaderMaterial", defines_luminance), "redefinition@luminance"},
          {material(
               "ShaderMaterial",
               "defines: {N: 2}, vertexShader: `#include <common>\nvoid main() { uv[N] * PI; }`"),
           "index-out-of-range@N"},
          {material("ShaderMaterial", "vertexShader: `#include <comon>\nvoid main() {}`"),
           "include-not-found@<"},
          {material("ShaderMaterial", "vertexShader: `void main() { color.r; }`"), "not-checked"},
          {material("Any", "vertexShader: `attribute vec4 position; void main() {}`"), ""},
      },
      tree);
  tree["node_modules/three/package.json"] = R"({"version": "0.160.0"})";
  check_scripts({{material("ShaderMaterial", defines_luminance), ""}}, tree);
}

TEST_CASE("presets for shader files") {
  const Scratch s{
      {"toy.glsl", "void mainImage(out vec4 c, const in vec2 p) { c = vec4(iTime); }\n"},
      {"a.vert", "void main() { gl_Position = projectionMatrix[0]; }\n"},
      {"filter.frag",
       "in vec2 uv; out vec4 finalColor; uniform sampler2D t;\n"
       "void main() { finalColor = texture(t, uv); }\n"},
      {"own/preset.toml", "[[form]]\n[[form]]\npreludes = 'head.glsl'\n"},
      {"own/head.glsl", "uniform mat4 projectionMatrix;\n"}};
  CHECK(s.output_of("esslc translate --target essl toy.glsl") == Containing{"#version 300 es"});
  s.errors_of("esslc check --preset none toy.glsl", 1);
  CHECK(s.errors_of("esslc check a.vert", 1) == Containing{"`--preset three`"});
  CHECK(s.errors_of("esslc check --preset three a.vert", 0) == "");
  CHECK(s.errors_of("esslc check --preset own/preset.toml a.vert", 0) == "");
  CHECK(s.errors_of("esslc check --preset pixi filter.frag", 0) == "");
  CHECK(s.errors_of("esslc check --preset tree a.vert", 2) == Containing{"did you mean `three`?"});
}

TEST_CASE("a pattern that no shell has expanded is explained") {
  const Scratch s{{"a.vert", vertex_shader}};
  CHECK(s.errors_of("esslc check '*.vert'", 2) == Containing{"name the folder"});
}

TEST_CASE("a name is found however far off it is declared, and a preset's advice comes first") {
  const std::string script = "v = `void main() { gl_Position = far + uv.xyxy; }`";
  Tree tree{{"a/b/use.js", script}, {"a/b/near.js", "f('uv')"}, {"a/other.js", ""}};
  CHECK(said_of(tree) == "undeclared-identifier@far not-checked");
  CHECK(diagnostics_of(tree).back().help == Containing{"--preset three"});
  tree["z/y/head.js"] = "h = 'uniform vec4 far;'";
  CHECK(said_of(tree) == "not-checked");
}

TEST_CASE("the commands on scripts") {
  const Scratch s{{"n.js", "export const N = 2;\n"},
                  {"app.ts",
                   "import {N} from './n';\nf(`uniform vec4 a[2];\nvoid main() { gl_Position = "
                   "a[${N}]; }`);\n"},
                  {"b.vert", vertex_shader}};
  CHECK(s.checked("--changed n.js") == "app.ts!");
  CHECK(s.checked("n.js") == "");
  CHECK(s.errors_of("esslc check - --stdin-name new.ts < app.ts", 1) ==
        Containing{"new.ts:3:31: error"});
  s.output_of("esslc translate --target essl . --out-dir out");
  CHECK(s.files_in("out") == "b.vert.glsl");
  s.write("n.js", "export const N = 1;\n");
  CHECK(s.output_of("esslc translate --target essl app.ts") == Containing{"a[1]"});
}

TEST_CASE("a file that only a string includes is not judged alone") {
  CHECK(said_of({{"a.js", "f(`#include './f.glsl'\nvoid main() { gl_Position = f(); }`)"},
                 {"f.glsl", "vec4 f() { return vec4(0); }"}}) == "");
}

TEST_CASE("a shader file that a bundler imports is judged as a string is") {
  const Tree tree{{"a.glsl", "void main() { gl_Position = vec4(GAIN).x + gl_Position.oops; }"},
                  {"part.glsl", "junk"}};
  CHECK(said_of(tree, {.paths = {"a.glsl", "part.glsl"}, .paths_are_imported = true}) ==
        found_oops + " not-checked");
}

TEST_CASE("one file holds both stages, and a program's glob has exceptions") {
  const Scratch s{
      {"esslc.toml", "vertex-defines = {V = true}\n[[program]]\nboth = ['*.glsl', '!b.glsl']\n"},
      {"a.glsl", "#ifdef V\n" + vertex_shader + "#else\n" + fragment_shader + "#endif\n"},
      {"b.glsl", "float part();\n"}};
  CHECK(s.checked(".") == "a.glsl b.glsl a.glsl#vertex+a.glsl#fragment");
  s.output_of("esslc translate --target essl a.glsl --out-dir out");
  CHECK(s.files_in("out") == "a.glsl.frag.glsl a.glsl.vert.glsl");
}

TEST_CASE("bundle finds includes as a bundler does, and spares its inputs") {
  const Scratch s{{"esslc.toml", "include-once = true\n"},
                  {"lib/f.glsl", "float once;\n"},
                  {"src/a.frag", "#include ../lib/f;\n#include '/lib/f.glsl'\n"}};
  const std::string text = s.output_of("esslc bundle src/a.frag");
  CHECK((text == Containing{"once"} && text.find("once") == text.rfind("once")));
  s.output_of("esslc bundle src --out-dir out");
  CHECK(s.read("out/a.frag.glsl") == text);
  CHECK(s.errors_of("esslc bundle src/a.frag -o lib/f.glsl", 2) == Containing{"[output-conflict]"});
}

TEST_CASE("an error has its own place, however the string is cut up and escaped") {
  std::mt19937 random(1);
  const std::string text = "// \u00E9\nvoid main() {\n\tgl_Position = vec4(0).@;\n}";
  for (int trial = 0; trial < 60; ++trial) {
    std::string constants;
    std::string script = "f('\U0001F600', `";
    for (const char c : text) {
      const bool is_plain = c == '@' || (c & 0x80) != 0 || script.size() < 11 ||
                            std::string_view("voidman ").find(c) != text.npos;
      switch (is_plain ? 0 : random() % 6) {
        case 1: script += fmt::format("\\x{:02x}", c); break;
        case 2: script += fmt::format("\\u{{{:x}}}", c); break;
        case 3: script += fmt::format("` +\r\n `{}", c); break;
        case 4:
          constants += fmt::format("const c{} = '\\u{:04x}'\n", script.size(), c);
          script += fmt::format("${{c{}}}", script.size());
          break;
        default: script += c == '@' ? "oops" : std::string(1, c);
      }
    }
    script.insert(0, constants).append("`)");
    const std::string_view before = std::string_view(script).substr(0, script.find("oops"));
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const std::vector<Diagnostic> found = diagnostics_of({{"a.js", script}});
    REQUIRE_MESSAGE(found.size() == 1, script);
    CHECK(found[0].position.line == 1 + std::ranges::count(before, '\n'));
    CHECK(found[0].position.column ==
          1 + std::ranges::count_if(line, [](char c) { return (c & 0xC0) != 0x80; }));
  }
}

TEST_CASE("no script, however broken, makes an error of a sound shader") {
  const std::string sound = "f(`" + vertex_shader + "`);";
  const char* const junk[] = {"`", "'",      "\"", "${",   "}", "(",  ")",  "[",
                              "/", "/*",     "<a", "</a>", ">", "=>", "\n", "+",
                              "x", "const ", "=",  ",",    ".", ":",  "\\"};
  std::mt19937 random(2);
  std::vector<std::string> scripts;
  for (int trial = 0; trial < 300; ++trial) {
    std::string& script = scripts.emplace_back();
    for (int part = 0; part < 12; ++part) {
      script += part == 6 ? sound : junk[random() % std::size(junk)];
    }
  }
  for (const std::string opener : {"(", "`${", "<a>", "a=>", "[`"}) {
    std::string& script = scripts.emplace_back();
    for (int depth = 0; depth < 20000; ++depth) script += opener;
    script += sound;
  }
  std::string& doubling = scripts.emplace_back("const a0 = '                ';");
  for (int i = 0; i < 60; ++i) doubling += fmt::format("const a{1} = a{0} + a{0};", i, i + 1);
  doubling += "f(`${a60}" + vertex_shader + "`)";
  for (const std::string& script : scripts) {
    for (const Diagnostic& found : diagnostics_of({{"a.jsx", script}}, {.paths = {"a.jsx"}})) {
      CHECK_MESSAGE(found.code == "not-checked", script.substr(0, 300));
    }
  }
}

}  // namespace
}  // namespace esslc::test
