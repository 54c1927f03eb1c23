// esslc.toml and limits files.

#include <doctest/doctest.h>

#include "tests/cli/scratch.h"

namespace esslc::test {
namespace {

TEST_CASE("the nearest esslc.toml applies, from any folder, and the command line wins") {
  const Scratch s{{"esslc.toml", "version = 1\n[defines]\nA = 1\nB = 2.0\nC = 'x'\nD = false\n"},
                  {"deep/er/a.vert", "A B C D\n"},
                  {"own/esslc.toml", "defines = { D = true }\n"},
                  {"own/a.vert", "A B C D\n"}};
  const auto words = [&](const std::string& command) {
    std::string text = s.output_of(command);
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
  };
  CHECK(words("esslc preprocess deep/er/a.vert") == "12.0xD");
  CHECK(words("esslc preprocess -DA=7 -UC deep/er/a.vert") == "72.0CD");
  if (has_shell) CHECK(words("cd deep/er && esslc preprocess a.vert") == "12.0xD");
  CHECK(words("esslc preprocess " + s.quoted_path("own/a.vert")) == "ABC1");
  CHECK(words("esslc preprocess --config esslc.toml own/a.vert") == "12.0xD");
  CHECK(words("esslc preprocess --no-config own/a.vert") == "ABCD");
}

TEST_CASE("each stage of a program has its own preludes and defines") {
  const Scratch s{
      {"esslc.toml",
       "preludes = 'head.glsl'\nvertex-preludes = 'v.glsl'\nfragment-preludes = ['f.glsl']\n"
       "[[override]]\nfiles = '*.frag'\ndefines = { SHADE = 'vec4(1)' }\n"},
      {"head.glsl", "#version 300 es\nprecision highp float;\n"},
      {"v.glsl", "layout(location = 0) in vec4 position;\n"},
      {"f.glsl", "layout(location = 0) out vec4 colour;\n"},
      {"a.vert", "void main() { float SHADE; gl_Position = position; }\n"},
      {"a.frag", "void main() { colour = SHADE; }\n"},
      {"b.glsl", "#pragma shader_stage(fragment)\nvoid main() { colour = vec4(0); }\n"}};
  CHECK(s.checked(".") == "a.vert a.frag b.glsl a.vert+a.frag");
}

TEST_CASE("globs") {
  const Scratch s{{"a.vert", vertex_shader},
                  {"x/a.vert", vertex_shader},
                  {"x/y/b.vs", vertex_shader},
                  {"z/x/c.vert", vertex_shader},
                  {"keep.vsh", vertex_shader}};
  const std::pair<const char*, const char*> cases[] = {
      {"a.vert", "keep.vsh x/y/b.vs z/x/c.vert"},
      {"/a.vert", "keep.vsh x/a.vert x/y/b.vs z/x/c.vert"},
      {"x", "a.vert keep.vsh"},
      {"x/", "a.vert keep.vsh"},
      {"x/**", "a.vert keep.vsh z/x/c.vert"},
      {"./x/*.vert", "a.vert keep.vsh x/y/b.vs z/x/c.vert"},
      {"**/x/**/?.vert", "a.vert keep.vsh x/y/b.vs"},
      {"*.{vert,vs}", "keep.vsh"},
      {"*.vert', '!x/*", "keep.vsh x/a.vert x/y/b.vs"},
      {"[bc].*", "a.vert keep.vsh x/a.vert"},
  };
  for (const auto& [pattern, left] : cases) {
    s.write("esslc.toml", std::string("exclude = ['") + pattern + "']\n");
    CHECK_MESSAGE(s.checked(".") == left, std::string(pattern));
  }
  CHECK(s.checked("x/y/b.vs") == "x/y/b.vs");
}

TEST_CASE("an override gives a stage to files of any name") {
  const Scratch s{{"esslc.toml", "[[override]]\nfiles = '*.effect'\nstage = 'fragment'\n"},
                  {"blur.effect", fragment_shader}};
  CHECK(s.checked(".") == "blur.effect");
  CHECK(s.checked("--changed blur.effect") == "blur.effect");
}

TEST_CASE("a stage that serves several programs") {
  const Scratch s{{"esslc.toml", "[[program]]\nvertex = 'quad.vert'\nfragment = 'post/*'\n"},
                  {"quad.vert", vertex_shader},
                  {"post/blur.frag", fragment_shader},
                  {"post/copy.frag", fragment_shader},
                  {"post/own.vert", vertex_shader},
                  {"post/own.frag", fragment_shader}};
  CHECK(
      s.checked("quad.vert") ==
      "quad.vert post/blur.frag post/copy.frag quad.vert+post/blur.frag quad.vert+post/copy.frag");
  CHECK(s.checked("post/copy.frag") == "quad.vert post/copy.frag quad.vert+post/copy.frag");
  s.output_of("esslc translate --target spirv . --out-dir out");
  CHECK(s.files_in("out") ==
        "post/blur.frag.spv post/copy.frag.spv post/own.frag.spv post/own.vert.spv "
        "quad.vert+post+blur.frag.spv quad.vert+post+copy.frag.spv");
}

TEST_CASE("a mistake in esslc.toml is pointed out") {
  const Scratch s{{"a.vert", vertex_shader}, {"empty.toml", ""}};
  const std::pair<std::string, const char*> cases[] = {
      {"\nprofil = 'webgl2'", "esslc.toml:2:1: error: unknown key `profil`"},
      {"include_folders = []", "did you mean `include-folders`?"},
      {"[[override]]\nfiles = '*'\nprelude = []", "did you mean `preludes`?"},
      {"profile = 2", "esslc.toml:1:11: error: expected a string"},
      {"extensions = ['WEBGL_multidraw']", "did you mean `WEBGL_multi_draw`?"},
      {"preludes = ['gone.glsl']", "esslc.toml:1:13: error: there is no file `gone.glsl`"},
      {"profile = webgl2", "not TOML"},
      {"[", "not TOML"},
      {"a = [}", "not TOML"},
      {"version = 1\rprofile = 2\r", "esslc.toml:2:11: error"},
      {"version = '1'", "a whole number, not a string"},
      {"limits = 'empty.toml'", "sets no limit"},
      {std::string(20001, '.'), "more than 20000 dots"},
      {"future = 1\nversion = 2", "install a newer esslc"},
      {"[[override]]\nprofile = 'gles'", "needs `files`"},
      {"[[program]]\nvertex = 'a.vert'\nfragment = '*.frag'", "no file matches `*.frag`"},
      {"[variants]\nA = []", "the axis `A` has no values"},
      {"limits = { MAX_DRAW_BUFFERS = -1 }", "must be from 0"},
      {std::string("\xFF\xFE#\0", 4), "UTF-16"},
  };
  for (const auto& [text, message] : cases) {
    s.write("esslc.toml", text);
    CHECK(s.errors_of("esslc check a.vert", 2) == Containing{message});
  }
}

TEST_CASE("esslc.toml may silence a warning that only an earlier release gave") {
  const Scratch s{{"esslc.toml", "version = 1\nsilence = 'glsl-not-flipped'\n"}, {"a.vert", "A"}};
  CHECK(s.output_of("esslc preprocess a.vert") == "A\n");
}

TEST_CASE("limits") {
  const Scratch s{{"a.vert", "void main() { float a[gl_MaxVertexAttribs - 8]; }\n"},
                  {"few.toml", "\xEF\xBB\xBFMAX_VERTEX_ATTRIBS = 8\r\n"},
                  {"more.toml", "MAX_VERTEX_ATTRIBS = 9\nbase = 'webgl1'\n"},
                  {"base.toml", "base = 'webgl1'\n"},
                  {"typo.toml", "MAX_VERTEX_ATRIBS = 8\n"}};
  CHECK(s.checked("a.vert") == "a.vert");
  CHECK(s.checked("--limits more.toml a.vert") == "a.vert");
  for (const std::string limits : {"minimum", "few.toml", "base.toml"}) {
    CHECK(s.checked("a.vert --limits " + limits) == "a.vert!");
    s.write("esslc.toml", "limits = '" + limits + "'");
    CHECK(s.checked("a.vert") == "a.vert!");
    s.remove("esslc.toml");
  }
  CHECK(s.errors_of("esslc check --limits typo.toml a.vert", 2) ==
        Containing{"did you mean `MAX_VERTEX_ATTRIBS`?"});
}

TEST_CASE("attribute locations come from esslc.toml, its overrides and the command line") {
  const Scratch s{{"esslc.toml",
                   "attributes = { position = 2, normal = 3 }\n"
                   "[[override]]\nfiles = 'b.vert'\nattributes = { position = 5 }\n"},
                  {"a.vert", vertex_shader},
                  {"b.vert", vertex_shader}};
  const std::string translate = "esslc translate --target glsl330 ";
  CHECK(s.output_of(translate + "a.vert") == Containing{"layout(location = 2) in vec4 position;"});
  CHECK(s.output_of(translate + "b.vert") == Containing{"layout(location = 5) in vec4 position;"});
  CHECK(s.output_of(translate + "--attribute position=7 b.vert") ==
        Containing{"layout(location = 7) in vec4 position;"});

  CHECK(s.errors_of("esslc translate --target essl100 a.vert", 0).empty());
  CHECK(s.errors_of("esslc translate --target essl100 --attribute position=1 a.vert", 0) ==
        Containing{"`--attribute` does nothing"});
  CHECK(s.errors_of(translate + "--attribute position=1 --attribute position=2 a.vert", 0) ==
        Containing{"`--attribute position=1` does nothing"});
  for (const std::string mistake : {"position", "position=", "position=-1", "=1", "a.b=1"}) {
    const std::string option = "a.vert --attribute " + mistake;
    CHECK(s.errors_of(translate + option, 2) == Containing{"[usage]"});
  }
  s.write("esslc.toml", "[attributes]\nposition = -1\n");
  CHECK(s.errors_of("esslc check a.vert", 2) ==
        Containing{"esslc.toml:2:12: error: `-1` is not a number from 0"});
}

TEST_CASE("a glob may have its plain text only in the middle") {
  const Scratch s{{"esslc.toml", "exclude = ['*_old_*', '?x*y?.[v]ert', '*[]*]z*']\n"},
                  {"a_old_b.vert", vertex_shader},
                  {"_old_/c.vert", vertex_shader},
                  {"axbyc.vert", vertex_shader},
                  {"a]z.vert", vertex_shader},
                  {"old_a.vert", vertex_shader},
                  {"xay.vert", vertex_shader}};
  CHECK(s.checked(".") == "old_a.vert xay.vert");
}

}  // namespace
}  // namespace esslc::test
