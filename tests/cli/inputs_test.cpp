// Which shaders a command line comes to, and which of them make programs.

#include <array>
#include <random>

#include <doctest/doctest.h>

#include "tests/cli/scratch.h"

namespace esslc::test {
namespace {

const std::string includes_tint =
    "precision mediump float;\n#include \"lib/tint.glsl\"\nvoid main() { gl_FragColor = tint(); "
    "}\n";

TEST_CASE("bad usage is status 2, with a way forward") {
  const Scratch s{{"a.vert", vertex_shader}};
  const std::pair<const char*, const char*> cases[] = {
      {"", "esslc --help"},
      {"chek a.vert", "did you mean `check`?"},
      {"check", "name a shader"},
      {"check --profil webgl1 a.vert", "did you mean `--profile`?"},
      {"check --profile webgl3 a.vert", "unknown profile `webgl3`"},
      {"check --extensions WEBGL_multidraw a.vert", "did you mean `WEBGL_multi_draw`?"},
      {"check --limits minimun a.vert", "did you mean `minimum`?"},
      {"check --silence undeclared-identifier a.vert", "only a warning can be silenced"},
      {"check -j many a.vert", "`many` is not a number"},
      {"check -D 1x a.vert", "`1x` cannot be a macro's name"},
      {"check a.vert --profile", "--profile"},
      {"check --prelude none.glsl a.vert", "none.glsl: error: cannot be read"},
      {"check none.vert", "none.vert: error: cannot be read: No such file"},
      {"translate a.vert", "translate needs --target"},
      {"translate --target essl a.vert -o x --out-dir y", "not both"},
      {"preprocess .", "not a folder"},
  };
  for (const auto& [arguments, message] : cases) {
    CHECK(s.errors_of(std::string("esslc ") + arguments, 2) == Containing{message});
  }
}

TEST_CASE("a folder is searched in a fixed order") {
  const Scratch s{{"b.vert", broken_shader},
                  {"a/Sky.VS", vertex_shader},
                  {"a/Sky.FS", fragment_shader},
                  {"[id]/c.frag", fragment_shader},
                  {"notes.txt", "no shader"},
                  {".hidden/x.vert", broken_shader},
                  {"node_modules/x.vert", broken_shader},
                  {"build/CMakeCache.txt", ""},
                  {"build/x.vert.glsl", broken_shader}};
  if (has_shell) s.output_of("ln -s . loop && mkfifo pipe.vert");
  s.write("empty/notes.txt", "");
  CHECK(s.checked(".") == "[id]/c.frag a/Sky.VS a/Sky.FS b.vert! a/Sky.VS+a/Sky.FS");
  CHECK(s.checked("'[id]' node_modules") == "[id]/c.frag node_modules/x.vert!");
  CHECK(s.checked("a ./a/ a/Sky.FS") == "a/Sky.VS a/Sky.FS a/Sky.VS+a/Sky.FS");
  CHECK(s.errors_of("esslc check empty", 2) == Containing{"no shaders were found"});
}

TEST_CASE("a path that cannot be read does not stop the others") {
  const Scratch s{{"-a.vert", vertex_shader}};
  CHECK(s.checked("-- gone.vert -a.vert") == "gone.vert! -a.vert");
  s.write("big.vert", std::string((64 << 20) + 1, ' '));
  CHECK(s.errors_of("esslc check big.vert", 1) == Containing{"64 MiB"});
}

TEST_CASE("whichever stage is named, the program is linked") {
  const Scratch s{{"a.vert", vertex_shader}, {"a.frag", mismatched_shader}};
  for (const char* arguments : {"a.vert", "a.frag", "a.frag a.vert", "."}) {
    CHECK(s.checked(arguments) == "a.vert a.frag a.vert+a.frag!");
  }
  CHECK(s.checked("--no-link a.frag") == "a.frag");
}

TEST_CASE("of several stages with one stem, like goes with like") {
  const Scratch s{{"a.vert", vertex_shader},
                  {"a.frag", fragment_shader},
                  {"a.vs", vertex_shader},
                  {"a.fs", fragment_shader}};
  CHECK(s.checked(".") == "a.vert a.frag a.vs a.fs a.vert+a.frag a.vs+a.fs");
  s.remove("a.vs");
  CHECK(s.checked(".") == "a.vert a.frag a.fs a.vert+a.frag a.vert+a.fs");
}

TEST_CASE("--program pairs any two files") {
  const Scratch s{{"one.txt", vertex_shader}, {"two.txt", mismatched_shader}};
  CHECK(s.checked("--program one.txt two.txt") == "one.txt two.txt one.txt+two.txt!");
}

TEST_CASE("standard input") {
  const Scratch s{{"in", fragment_shader}, {"a.vert", vertex_shader}, {"a.frag", "stale"}};
  CHECK(s.checked("--stage frag - < in") == "<stdin>");
  CHECK(s.errors_of("esslc check - < in", 1) == Containing{"[unknown-stage]"});
  CHECK(s.checked("--stdin-name a.frag - < in") == "a.vert a.frag a.vert+a.frag");
  if (has_shell) s.output_of("cat in | esslc check --stage fragment --variant A /dev/stdin");
}

TEST_CASE("-D and -U apply in order, and -I in order") {
  const Scratch s{{"a.vert", "#include <x.h>\nint a = A, b = B, c = F(2);\n"},
                  {"one/x.h", "first\n"},
                  {"two/x.h", "second\n"}};
  std::string text =
      s.output_of("esslc preprocess -DA=5 -UA -UB -D B '-DF(x)=x' -Ione -I two a.vert");
  std::erase(text, ' ');
  CHECK(text == Containing{"first"});
  CHECK(text == Containing{"inta=A,b=1,c=2;"});
}

TEST_CASE("a file that is only included is not judged alone") {
  const Scratch s{{"a.frag", includes_tint},
                  {"lib/tint.glsl", "#include \"../lib/part.frag\"\n"},
                  {"lib/part.frag", "vec4 tint() { return vec4(1.0); }\n"}};
  CHECK(s.errors_of("esslc check .", 0) == "");
  CHECK(s.checked("lib/tint.glsl lib/part.frag a.frag") == "a.frag");
  CHECK(s.checked("lib/tint.glsl") == "lib/tint.glsl!");

  s.write("orphan.glsl", "float f();\n");
  CHECK(s.errors_of("esslc check .", 0) == Containing{"orphan.glsl: warning: not checked"});
  CHECK(s.errors_of("esslc check -Werror .", 1) == Containing{"orphan.glsl: error: not checked"});
  CHECK(s.errors_of("esslc check --silence not-checked .", 0) == "");
  s.write("orphan.glsl", vertex_shader);
  CHECK(s.errors_of("esslc check .", 1) == Containing{"[unknown-stage]"});
}

TEST_CASE("--changed checks what depends on the files, and nothing else") {
  const Scratch s{{"a.frag", includes_tint},
                  {"lib/tint.glsl", "# include \"deep.inc\"\n"},
                  {"lib/deep.inc", "vec4 tint() { return vec4(1.0); }\n"},
                  {"b.vert", vertex_shader},
                  {"b.frag", fragment_shader},
                  {"unrelated.vert", broken_shader},
                  {"orphan.glsl", "float f();\n"},
                  {"README.md", "text"},
                  {"sub/esslc.toml", "preludes = ['p.glsl']\nexclude = ['old.vert']\n"},
                  {"sub/p.glsl", "uniform vec4 nowhere;\n"},
                  {"sub/c.vert", broken_shader},
                  {"sub/old.vert", "junk"}};
  CHECK(s.checked("--changed lib/deep.inc") == "a.frag");
  CHECK(s.checked("--changed lib/tint.glsl") == "a.frag");
  CHECK(s.checked("--changed b.frag") == "b.vert b.frag b.vert+b.frag");
  CHECK(s.checked("--changed sub/p.glsl") == "sub/c.vert");
  CHECK(s.checked("--changed sub/esslc.toml") == "sub/c.vert");
  CHECK(s.checked("--changed README.md sub/old.vert gone.vert") == "");
  CHECK(s.checked("--changed") == "");
  CHECK(s.checked("--changed lib") == "a.frag");
  CHECK(s.checked("--changed sub") == "sub/c.vert");
  CHECK(s.errors_of("esslc check --changed orphan.glsl", 1) == Containing{"[not-checked]"});
  s.remove("lib/deep.inc");
  s.remove("sub/esslc.toml");
  CHECK(s.checked("--changed lib/deep.inc") == "a.frag!");
  CHECK(s.checked("--changed sub/esslc.toml") == Containing{"sub/c.vert!"});
}

TEST_CASE("--changed finds exactly the shaders that reach a file, in any graph of includes") {
  constexpr int count = 9;
  for (unsigned seed = 1; seed <= 3; ++seed) {
    std::mt19937 random(seed);
    const Scratch s;
    std::array<unsigned, count> reached{};  // by each part, as bits
    for (int part = 0; part < count; ++part) {
      const std::string name = std::to_string(part);
      std::string text = "#pragma once\n";
      reached[part] = 1U << part;
      for (int earlier = 0; earlier < part; ++earlier) {
        if (random() % 4 != 0) continue;
        text += "#include \"" + std::to_string(earlier) + ".inc\"\n";
        reached[part] |= reached[earlier];
      }
      s.write(name + ".inc", text);
      // The names run against the numbers, so that the deepest shader is searched first.
      s.write(std::to_string(count - part) + ".vert",
              "#include \"" + name + ".inc\"\nvoid main() {}\n");
    }
    for (int changed = 0; changed < count; ++changed) {
      std::string expected;
      for (int part = count - 1; part >= 0; --part) {
        if ((reached[part] >> changed & 1) != 0) {
          expected += std::to_string(count - part) + ".vert ";
        }
      }
      CHECK(s.checked("--changed " + std::to_string(changed) + ".inc") + ' ' == expected);
    }
  }
}

TEST_CASE("shaders in a page keep the page's lines, and are linked") {
  const auto script = [](const char* attributes, const std::string& text) {
    return std::string("<script ") + attributes + ">\n" + text + "</script>\n";
  };
  const Scratch s{
      {"a.html", "<!doctype html>\r\n<!-- " + script("type=x-shader/x-vertex", "junk") + " -->\n" +
                     script("TYPE='X-Shader/x-vertex'", broken_shader)},
      {"b.html", script("type=x-shader/x-fragment id=sky-fs", mismatched_shader) +
                     script("type=notjs id=seaVertex", vertex_shader) + script("", "let x;") +
                     script("type=x-shader/x-vertex id=sky-vs", vertex_shader) +
                     script("type=notjs id=seaFragment", fragment_shader)},
      {"c.html", "<p>é<script type=x-shader/x-vertex>void main() { nowhere; }</script>"},
      {"d.html", script("type=x-shader/x-vertex", "#version 300 es\nvoid main() {}\n")}};
  CHECK(s.errors_of("esslc check a.html", 1) == Containing{"a.html:7:17: error"});
  CHECK(s.checked("b.html") ==
        "b.html b.html#sky-vs+b.html#sky-fs! b.html#seaVertex+b.html#seaFragment");
  CHECK(s.errors_of("esslc check c.html", 1) == Containing{"c.html:1:50: error"});
  CHECK(s.checked("d.html") == "d.html");
  s.write("marked.html", "\xEF\xBB\xBF" + s.read("c.html"));
  CHECK(s.errors_of("esslc check marked.html", 1) == Containing{"marked.html:1:50: error"});
  s.write("wide.html", std::string("\xFF\xFE<\0", 4));
  CHECK(s.errors_of("esslc check --changed wide.html", 1) == Containing{"UTF-16"});
}

TEST_CASE("shaders in a JavaScript module") {
  const Scratch s{{"esslc.toml", "include-folders = 'chunks'\ninclude-suffixes = '.glsl.js'\n"},
                  {"sky.glsl.js",
                   "// `no shader`\nexport const vertex = /* glsl */`\n#include <body>\n`;\n"
                   "export const fragment = `" +
                       fragment_shader + "`;\n"},
                  {"chunks/body.glsl.js", "export default /* glsl */`\n" + vertex_shader + "`;\n"}};
  CHECK(s.checked(".") == "sky.glsl.js sky.glsl.js#vertex+sky.glsl.js#fragment");
  s.write("chunks/body.glsl.js", "\nexport default `\n" + broken_shader + "`;\n");
  CHECK(s.errors_of("esslc check .", 1) == Containing{"chunks/body.glsl.js:4:17: error"});
  s.write("whole_vertex.glsl.js", "export default `" + vertex_shader + "`;");
  CHECK(s.checked("whole_vertex.glsl.js") == "whole_vertex.glsl.js");
  s.write("tidy_vertex.glsl.js",
          "const marks = /[/`']\\/`/g, half = 1 / 2; export default `" + vertex_shader + "`;");
  CHECK(s.checked("tidy_vertex.glsl.js") == "tidy_vertex.glsl.js");
  s.write("made.glsl.js", "export const vertex = `${head}`;\n");
  CHECK(s.errors_of("esslc check made.glsl.js", 0) == Containing{"[not-checked]"});
  s.errors_of("esslc translate --target essl made.glsl.js", 1);
}

}  // namespace
}  // namespace esslc::test
