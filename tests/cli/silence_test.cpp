// What could pass without a word, and must not.

#include <doctest/doctest.h>

#include "tests/cli/scratch.h"

namespace esslc::test {
namespace {

const std::string loud_shader = "#ifdef LOUD\n#error loud\n#endif\nvoid main() {}\n";

std::size_t count_of(std::string_view part, std::string_view text) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST_CASE("stems that differ in letter case or in the form of an accent are one") {
  const Scratch s{{"Sky.vert", vertex_shader},
                  {"sky.frag", mismatched_shader},
                  {"z/\xC3\x89.vert", vertex_shader},
                  {"z/e\xCC\x81.frag", mismatched_shader},
                  {"z/e.frag", mismatched_shader}};
  CHECK(s.checked("sky.frag") == "Sky.vert sky.frag Sky.vert+sky.frag!");
  CHECK(s.checked("z") ==
        "z/e.frag z/\xC3\x89.vert z/e\xCC\x81.frag z/\xC3\x89.vert+z/e\xCC\x81.frag!");
}

TEST_CASE("every stage of a stem is in its program" * doctest::skip(!ESSLC_HAS_BRIDGE)) {
  const Scratch s{
      {"a.vert", "#version 330\nvoid main() {}\n"},
      {"a.geom",
       "#version 330\nlayout(points) in;\nlayout(points, max_vertices = 1) out;\n"
       "out vec4 shade;\nvoid main() { shade = vec4(1); }\n"},
      {"a.frag", "#version 330\nin vec4 shade;\nout vec4 c;\nvoid main() { c = shade; }\n"}};
  CHECK(s.checked("a.geom") == "a.vert a.geom a.frag a.vert+a.frag");
  CHECK(s.output_of("esslc reflect .") == Containing{R"("geometry":"a.geom")"});
  s.write("a.frag", "#version 330\nin vec3 shade;\nout vec3 c;\nvoid main() { c = shade; }\n");
  CHECK(s.checked(".") == "a.vert a.geom a.frag a.vert+a.frag!");
}

TEST_CASE("--api and `api` reach the compiler" * doctest::skip(!ESSLC_HAS_BRIDGE)) {
  const Scratch s{{"a.vert", "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID); }\n"},
                  {"esslc.toml", "[[override]]\nfiles = 'a.*'\napi = 'vulkan'\n"}};
  CHECK(s.checked("a.vert") == "a.vert!");
  CHECK(s.checked("--api opengl a.vert") == "a.vert");
}

TEST_CASE("an error in linking names each file") {
  const Scratch s{{"plain.vert", "void main() {}"}, {"fog.frag", fragment_shader}};
  CHECK(s.errors_of("esslc check --program plain.vert fog.frag", 1) ==
        Containing{"plain.vert: note: the program's vertex shader"});
}

TEST_CASE("esslc.toml holds in any letter case") {
  const Scratch s{{"EsslC.Toml", "defines = { LOUD = true }"}, {"fx/a.vert", loud_shader}};
  CHECK(s.checked("fx/a.vert") == "fx/a.vert!");
}

TEST_CASE("an esslc.toml that is a broken link is an error" * doctest::skip(!has_shell)) {
  const Scratch s{{"fx/a.vert", vertex_shader}};
  CHECK(s.errors_of("ln -s gone esslc.toml; esslc check fx", 2) == Containing{"esslc.toml: error"});
}

TEST_CASE("an override that matches no file of its project is reported") {
  const Scratch s{{"esslc.toml",
                   "[[override]]\nfiles = 'b.*'\nprofile = 'gles'\n"
                   "[[override]]\nfiles = ['post/**', 'c.vert']\nprofile = 'gles'\n"},
                  {"a.vert", vertex_shader},
                  {"far/b.vert", vertex_shader},
                  {"own/esslc.toml", ""},
                  {"own/c.vert", vertex_shader}};
  for (const std::string paths : {".", "a.vert", "--changed a.vert"}) {
    const std::string errors = s.errors_of("esslc check " + paths, 0);
    CHECK(errors.starts_with("esslc.toml:4:1: warning: this [[override]] matches no file"));
    CHECK(count_of("warning:", errors) == 1);
  }
  s.errors_of("esslc check -Werror .", 1);
  CHECK(s.errors_of("esslc check -Wno-unmatched-override .", 0) == "");
}

TEST_CASE("parts that only include each other are judged") {
  const Scratch s{{"self.vert", "#pragma once\n#include \"self.vert\"\n"},
                  {"a.frag", "#pragma once\n#include \"b.frag\"\n"},
                  {"b.frag", "#pragma once\n#include \"a.frag\"\n"},
                  {"lib/part.glsl", "float f();\n"}};
  CHECK(s.checked("self.vert") == "self.vert!");
  CHECK(s.checked("a.frag b.frag") == "a.frag!");
  CHECK(s.errors_of("esslc translate --target essl lib -o x", 2) == Containing{"nothing to write"});
}

TEST_CASE("--changed finds what a deletion breaks") {
  const Scratch s{
      {"esslc.toml",
       "include-folders = 'lib'\n[[program]]\nvertex = 'sky.vert'\nfragment = 'b*.frag'\n"},
      {"sky.vert", vertex_shader},
      {"blur.frag", mismatched_shader},
      {"a.vert", "#include \"light.h\"\n"},
      {"lib/light.h", broken_shader}};
  CHECK(s.checked("--changed light.h") == "a.vert!");
  CHECK(s.checked("--changed Blur.vert") == "sky.vert blur.frag sky.vert+blur.frag!");
  CHECK(s.checked("--changed other/light.h other/blur.vert") == "");
  s.write("part.frag", "float f();\n");
  CHECK(s.checked("--changed its_includer.frag") == "part.frag!");
}

TEST_CASE("an option that does nothing is said once") {
  const Scratch s{
      {"a.vert", vertex_shader}, {"a.frag", fragment_shader}, {"b.vert", vertex_shader}};
  const std::string translate = "esslc translate --target essl . ";
  const std::pair<std::string, const char*> cases[] = {
      {translate + "--flip-y --variant A", "`--flip-y` does nothing for the target essl [unused"},
      {translate + "--base-dir .", "`--base-dir` does nothing"},
      {translate + "--target glsl330", "`--target essl` does nothing"},
      {translate + "--draw-id native --draw-id-name id", "`--draw-id-name` does nothing"},
      {"esslc reflect --flip-y .", "`--flip-y` does nothing"},
      {"esslc check --stdin-name a.vert .", "`--stdin-name` does nothing"},
      {"esslc check --api vulkan .", "`--api` does nothing"},
      {"esslc check -I nowhere .", "`-I nowhere/` does nothing"},
      {"esslc check -DA --variant A .", "`-D A` does nothing"},
      {"esslc check --stage vertex --program a.vert a.frag", "`--stage` does nothing"},
      {"esslc preprocess --limits minimum a.vert", "`--limits` does nothing"},
  };
  for (const auto& [command, message] : cases) {
    const std::string errors = s.errors_of(command, 0);
    CHECK(errors == Containing{message});
    CHECK(count_of("warning:", errors) == 1);
  }
  s.errors_of(translate + "--base-dir . -Werror", 1);
  CHECK(s.errors_of(translate + "--flip-y --base-dir . -Wno-unused-option", 0) == "");
  CHECK(s.output_of("esslc translate --target glsl330 b.vert --embed b.h -o -")
            .starts_with("#version"));
}

}  // namespace
}  // namespace esslc::test
