// What `translate` writes, and where.

#include <doctest/doctest.h>

#include "tests/cli/scratch.h"

namespace esslc::test {
namespace {

const std::string lit_shader =
    "precision mediump float;\n"
    "#ifdef FOG\nuniform float fog;\n#else\nconst float fog = 0.0;\n#endif\n"
    "void main() { gl_FragColor = vec4(fog); }\n";

TEST_CASE("--out-dir names its files after the inputs, and skips those with errors") {
  const Scratch s{{"in/a.vert", vertex_shader},
                  {"in/a.frag", fragment_shader},
                  {"in/sub/a.vert", vertex_shader},
                  {"in/bad.vert", broken_shader}};
  s.errors_of("esslc translate --target glsl330 in --out-dir in/out", 1);
  s.errors_of("esslc translate --target glsl330 in --out-dir in/out", 1);
  CHECK(s.files_in("in/out") == "a.frag.glsl a.vert.glsl sub/a.vert.glsl");
  CHECK(s.read("in/out/a.vert.glsl") == Containing{"#version 330"});

  s.output_of("esslc translate --target spirv in/a.vert --out-dir one");
  CHECK(s.files_in("one") == "a.vert.spv");
  const std::string both = "esslc translate --target spirv in/a.vert in/sub/a.vert --out-dir two";
  CHECK(s.errors_of(both, 2) == Containing{"would replace that of `in/a.vert`"});
  s.output_of(both + " --base-dir in");
  CHECK(s.files_in("two") == "a.vert.spv sub/a.vert.spv");
}

TEST_CASE("a sound stage is written beside a broken one, but not if the two fail to link") {
  const Scratch s{{"a.vert", broken_shader},
                  {"a.frag", fragment_shader},
                  {"b.vert", vertex_shader},
                  {"b.frag", mismatched_shader}};
  s.errors_of("esslc translate --target essl a.frag --out-dir out", 1);
  CHECK(s.files_in("out") == "");
  s.errors_of("esslc translate --target essl . --out-dir out", 1);
  CHECK(s.files_in("out") == "a.frag.glsl");
}

TEST_CASE("outputs among their inputs are not taken as inputs") {
  const Scratch s{{"a.vert", vertex_shader}, {"a.frag", fragment_shader}};
  for (int run = 0; run < 2; ++run) s.output_of("esslc translate --target glsl330 . --out-dir .");
  CHECK(s.files_in("") == "a.frag a.frag.glsl a.vert a.vert.glsl");
}

TEST_CASE("an output that would not change only gets a new time" * doctest::skip(!has_shell)) {
  const Scratch s{{"a.vert", "void main() { gl_Position = vec4(N); }"}};
  const std::string translate = "esslc translate --target essl a.vert -o out -DN=";
  s.output_of(translate + "1 && ln out twin && touch -t 200001010000 out && touch -r out old");
  CHECK(s.output_of(translate + "1 && find out -newer old -links 2") == "out\n");
  CHECK(s.output_of(translate + "2 && find out -links 1") == "out\n");
  CHECK(s.read("out").size() == s.read("twin").size());
  CHECK(s.read("out") != s.read("twin"));
}

TEST_CASE("an existing output is replaced whole or not at all" * doctest::skip(!has_shell)) {
  const Scratch s{{"a.vert", vertex_shader}, {"bad.vert", broken_shader}, {"out/kept", "old"}};
  const std::string translate = "esslc translate --target essl ";
  s.errors_of(translate + "bad.vert -o out/kept", 1);
  s.errors_of(translate + "a.vert bad.vert -o out/kept", 2);
  s.errors_of("ulimit -f 0; " + translate + "a.vert -o out/kept", 2);
  CHECK(s.read("out/kept") == "old");
  CHECK(s.files_in("out") == "kept");
  CHECK(s.errors_of(translate + "a.vert -o ./a.vert", 2) == Containing{"would replace this input"});
  CHECK(s.errors_of(translate + "a.vert -o out", 2) == Containing{"cannot be written"});
  CHECK(s.errors_of(translate + "a.vert > /dev/full", 2) == Containing{"cannot be written"});
  CHECK(s.output_of("chmod 640 out/kept; " + translate + "a.vert -o out/kept; ls -l out/kept") ==
        Containing{"-rw-r-----"});
}

TEST_CASE("links, pipes and /dev/stdout stay what they are" * doctest::skip(!has_shell)) {
  const Scratch s{{"a.vert", vertex_shader}, {"log", "first\n"}};
  const std::string translate = "esslc translate --target essl a.vert";
  const std::string text = s.output_of(translate);
  s.output_of(translate + " -o /dev/stdout >> log");
  CHECK(s.read("log") == "first\n" + text);
  s.output_of("ln -s new link && " + translate + " -o link && " + translate +
              " -o link && test -L link");
  CHECK(s.read("new") == text);
  CHECK(s.output_of("mkfifo pipe; cat pipe & " + translate + " -o pipe; wait") == text);
}

TEST_CASE("outputs are the same bytes in every folder") {
  const auto outputs = [] {
    const Scratch s{{"in/a.vert", "#include \"lib/body.glsl\"\n"},
                    {"in/lib/body.glsl", vertex_shader}};
    for (const std::string target : {"glsl330", "spirv"}) {
      s.output_of("esslc translate --line-directives --variant A --target " + target + ' ' +
                  s.quoted_path("in") + " --out-dir " + s.quoted_path("out") + " --embed " +
                  s.quoted_path(target));
    }
    return s.read("glsl330") + s.read("spirv") + s.read("out/a.vert.0.glsl") +
           s.read("out/.esslc-outputs");
  };
  const std::string first = outputs();
  CHECK(first == Containing{"a.vert.0.spv"});
  CHECK((outputs() == first));
}

TEST_CASE("a depfile lists all that was read") {
  const Scratch s{{"esslc.toml", "preludes = 'p.glsl'\nlimits = 'l.toml'\n"},
                  {"p.glsl", "\n"},
                  {"l.toml", "base = 'webgl2'\n"},
                  {"my sky.vert", vertex_shader},
                  {"my sky.frag", "#include \"a $b#c.glsl\"\n"},
                  {"a $b#c.glsl", fragment_shader}};
  s.output_of("esslc translate --target spirv 'my sky.vert' --out-dir 'o p' --depfile d");
  CHECK(s.read("d") ==
        "o\\ p/my\\ sky.vert.spv: \\\n  a\\ $$b\\#c.glsl \\\n  esslc.toml \\\n  l.toml \\\n"
        "  my\\ sky.frag \\\n  my\\ sky.vert \\\n  p.glsl\n"
        "a\\ $$b\\#c.glsl:\nesslc.toml:\nl.toml:\nmy\\ sky.frag:\nmy\\ sky.vert:\np.glsl:\n");
  s.output_of("esslc translate --target essl . --out-dir o --depfile d --depfile-target stamp");
  CHECK(s.read("d").starts_with("stamp: \\\n"));
}

TEST_CASE("variants with the same output share a file") {
  const Scratch s{{"lit.frag", lit_shader}};
  s.output_of("esslc translate --target essl --variant FOG --variant N=1,2 lit.frag --out-dir out");
  CHECK(s.files_in("out") == "lit.frag.0.glsl lit.frag.1.glsl lit.frag.glsl.variants.json");
  CHECK(s.read("out/lit.frag.1.glsl") ==
        s.output_of("esslc translate --target essl -DFOG lit.frag"));
  CHECK(s.read("out/lit.frag.glsl.variants.json") == R"({"version": 1, "variants": [
  {"defines":{"N":"1"},"output":"lit.frag.0.glsl"},
  {"defines":{"N":"2"},"output":"lit.frag.0.glsl"},
  {"defines":{"FOG":"1","N":"1"},"output":"lit.frag.1.glsl"},
  {"defines":{"FOG":"1","N":"2"},"output":"lit.frag.1.glsl"}]}
)");
}

TEST_CASE("an error names its variant, once") {
  const Scratch s{
      {"a.vert", "#if N == 2\n" + broken_shader + "#else\n" + vertex_shader + "#endif\n"}};
  const std::string errors = s.errors_of(
      "esslc translate --target essl --variant N=1,2 --variant FOG a.vert --out-dir out", 1);
  CHECK(errors == Containing{"(in the variant -DN=2 -UFOG, and 1 more)"});
  CHECK(errors.find("error:") == errors.rfind("error:"));
  CHECK(s.files_in("out") == "");
  std::string axes;
  for (int i = 0; i < 13; ++i) axes += " --variant=V" + std::to_string(i);
  CHECK(s.errors_of("esslc check a.vert" + axes, 2) == Containing{"4096"});
}

TEST_CASE("a header compiles as C and C++, and holds the outputs exactly" *
          doctest::skip(!has_shell)) {
  std::string long_shader = "void main() {\n";
  for (int i = 0; i < 400; ++i) long_shader += "gl_Position.x += " + std::to_string(i) + ".0;\n";
  const Scratch s{{"in/sky.vert",
                   "#extension GL_ANGLE_multi_draw : require\nattribute vec4 position;\n"
                   "varying vec2 uv;\nuniform vec4 shifts[4];\nvoid main() {\n"
                   "uv = position.xy; gl_Position = position + shifts[gl_DrawID]; }\n"},
                  {"in/sky.frag", fragment_shader},
                  {"in/long \"1\".vert", long_shader + "}\n"},
                  {"lit.frag", lit_shader},
                  {"main.c", R"(#include <assert.h>
#include <stdio.h>
#include <string.h>
#include "gl.h"
#include "vk.h"
#include "vk.h"
#include "lit.h"
int main(void) {
  assert(gl_sky_draw_id_source == 1 && strcmp(gl_sky_draw_id_name, "id") == 0);
  assert(gl_long_1_vert_draw_id_source == 0 && strcmp(gl_long_1_vert_draw_id_name, "") == 0);
  assert(vk_sky_attribute_position_location == 0 && vk_sky_uniform_shifts_count == 4);
  assert(vk_sky_uniform_image_binding == 7 && vk_sky_draw_id_offset == 0);
  assert(x_lit_frag_variant_count == 2 && !strcmp(x_lit_frag_variants[1].defines, "-DFOG=1"));
  assert(x_lit_frag_uniform_fog_offset[0] == -1 && x_lit_frag_uniform_fog_offset[1] == 0);
  fputs(gl_sky_vert, stdout);
  fputs(gl_long_1_vert, stdout);
  fwrite(vk_sky_frag, 1, vk_sky_frag_size, stdout);
  return 0;
}
)"}};
  s.output_of(R"(set -e
    esslc translate --target glsl330 --draw-id uniform --draw-id-name id in --embed gl.h --out-dir o
    esslc translate --target spirv --first-sampler-binding 7 in --embed vk.h --out-dir o
    esslc translate --target spirv --variant FOG lit.frag --embed lit.h --embed-prefix x
    "$CC" -std=c99 -Wall -Wextra -Wpedantic -Werror main.c -o main
    "$CXX" -x c++ -Wall -Wextra -Wpedantic -Werror -fsyntax-only main.c
    ./main > printed
    cat o/sky.vert.glsl o/long*.glsl o/sky.frag.spv | cmp - printed >&2)");

  s.write("in/bad.vert", broken_shader);
  s.errors_of("esslc translate --target essl in --embed none.h", 1);
  CHECK(s.read("none.h") == "");
}

TEST_CASE("a header spells out characters past ASCII") {
  const Scratch s{{"\u5929.vert", vertex_shader}, {"\u6D77.vert", vertex_shader}};
  s.output_of("esslc translate --target essl \u5929.vert . --embed x.h");
  CHECK(s.read("x.h") == Containing{"char x_u5929_vert[]"});
  CHECK(s.read("x.h") == Containing{"char x_u6d77_vert[]"});
}

TEST_CASE("a header gives each of a draw's constants its own name" *
          doctest::skip(!ESSLC_HAS_BRIDGE || !has_shell)) {
  const Scratch s{
      {"a.vert",
       "#version 300 es\n"
       "#extension GL_ANGLE_base_vertex_base_instance_shader_builtin : require\n"
       "void main() { gl_Position = vec4(gl_VertexID, gl_BaseVertex, gl_BaseInstance, 1); }"}};
  s.output_of("esslc translate --target hlsl --profile gles a.vert --embed x.h");
  CHECK(s.output_of("grep _offset x.h") ==
        "#define x_a_vert_base_instance_offset 8\n"
        "#define x_a_vert_base_vertex_offset 4\n"
        "#define x_a_vert_first_vertex_offset 12\n");

  s.write(
      "b.vert",
      "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex, gl_InstanceIndex, 0, 1); }");
  s.output_of("esslc translate --target hlsl b.vert --embed x.h");
  CHECK(s.output_of("grep _offset x.h") ==
        "#define x_b_vert_first_instance_offset 4\n"
        "#define x_b_vert_first_vertex_offset 0\n");
}

TEST_CASE("reflection only warns of a fault on another side of a device's choice") {
  const std::string choice = "#ifndef GL_FRAGMENT_PRECISION_HIGH\nint i = wrong;\n#endif\n";
  const Scratch s{{"a.vert", vertex_shader},
                  {"a.frag", choice + fragment_shader},
                  {"b.frag", fragment_shader + "wrong"}};
  for (const std::string shaders : {"a.frag", "--no-link a.frag"}) {
    const std::string reflect = "esslc reflect --target essl100 " + shaders;
    const Run run = s.run(reflect);
    CHECK(run.status == 0);
    CHECK(run.out == Containing{"\"image\""});
    CHECK(run.err == Containing{"[fails-on-some-devices]"});
    s.errors_of(reflect + " -Werror", 1);
    CHECK(s.errors_of(reflect + " -Werror -Wno-fails-on-some-devices", 0) == "");
    s.errors_of("esslc translate --target essl100 " + shaders, 1);
  }
  s.errors_of("esslc reflect --target essl100 b.frag", 1);
}

}  // namespace
}  // namespace esslc::test
