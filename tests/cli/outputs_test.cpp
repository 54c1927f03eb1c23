// What `translate` writes, and where.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/cli/scratch.h"

namespace esslc::test {
namespace {

using nlohmann::json;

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

TEST_CASE("--reflect writes each program's reflection beside its outputs") {
  const Scratch s{{"in/a.vert", vertex_shader}, {"in/a.frag", fragment_shader}};
  const std::string translate = "esslc translate --target spirv in --out-dir out";
  s.output_of(translate + " --reflect");
  CHECK(s.files_in("out") ==
        "a.frag.spv a.frag.spv.reflect.json a.vert.spv a.vert.spv.reflect.json");
  json printed = json::parse(s.output_of("esslc reflect --target spirv in"))["programs"][0];
  for (const char* key : {"vertex", "fragment", "ok"}) printed.erase(key);
  printed["version"] = 1;
  CHECK(json::parse(s.read("out/a.vert.spv.reflect.json")) == printed);

  SUBCASE("a stage that is translated without its partner loses it") {
    s.write("in/a.vert", broken_shader);
    s.errors_of(translate + " --reflect", 1);
    CHECK(s.files_in("out") == "a.frag.spv a.vert.spv a.vert.spv.reflect.json");
  }
  SUBCASE("a run without the option leaves none") {
    s.output_of(translate);
    CHECK(s.files_in("out") == "a.frag.spv a.vert.spv");
  }
  SUBCASE("each variant has its own") {
    s.write("in/a.frag", lit_shader);
    s.output_of(translate + " --reflect --variant FOG");
    const json variants = json::parse(s.read("out/a.frag.spv.reflect.json"))["variants"];
    CHECK(variants[0]["uniforms"].empty());
    CHECK(variants[1]["uniforms"][0]["name"] == "fog");
    CHECK(variants[1]["defines"] == json{{"FOG", "1"}});
    CHECK(variants[1]["output"] == "a.frag.1.spv");
  }
  SUBCASE("it never replaces an input") {
    s.write("out/a.vert.spv.reflect.json", "// mine\n");
    CHECK(s.errors_of(translate + " --reflect --prelude out/a.vert.spv.reflect.json", 2) ==
          Containing{"[output-conflict]"});
    CHECK(s.read("out/a.vert.spv.reflect.json") == "// mine\n");
  }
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
