// A run never replaces what it read, and leaves no stale output of its own.

#include <doctest/doctest.h>

#include "tests/cli/scratch.h"

namespace esslc::test {
namespace {

const std::string to_glsl = "esslc translate --target glsl330 ";
const std::string to_spirv = "esslc translate --target spirv ";
const std::string level_shader = "void main() { gl_Position = vec4(LEVEL); }\n";

void check_spared(const Scratch& s, const std::string& file, const std::string& command) {
  const std::string before = s.read(file);
  CHECK(s.errors_of(command, 2) == Containing{"[output-conflict]"});
  CHECK_MESSAGE(s.read(file) == before, command);
}

TEST_CASE("no output replaces a file that the run reads") {
  const Scratch s{{"esslc.toml", "preludes = 'head.glsl'\n"},
                  {"head.glsl", "\n"},
                  {"gpu.toml", "base = 'webgl2'\n"},
                  {"a.vert", "#include \"body.inc\"\n"},
                  {"body.inc", vertex_shader},
                  {"a.frag", fragment_shader}};
  const std::string run = to_glsl + "--limits gpu.toml a.vert ";
  for (const std::string input : {"a.frag", "body.inc", "head.glsl", "esslc.toml", "gpu.toml"}) {
    check_spared(s, input, std::string(run).append("-o ").append(input));
  }
  for (const char* output : {"--embed a.frag", "-o x --depfile a.frag", "-o x --record a.frag",
                             "-o new/../a.frag", "-o ../work/a.frag"}) {
    check_spared(s, "a.frag", run + output);
  }
  check_spared(s, "a.frag", "esslc reflect . -o a.frag");
  check_spared(s, "body.inc", "esslc preprocess a.vert -o body.inc");
  check_spared(s, "body.inc", to_glsl + "--stage vertex - -o body.inc < body.inc");
  CHECK(s.read("x") == "");
}

TEST_CASE("nor another stage of the stem, where the run does not link") {
  const Scratch s{{"a.vert", vertex_shader}, {"a.frag", fragment_shader}, {"a.vs", "old"}};
  check_spared(s, "a.frag", "esslc preprocess a.vert -o a.frag");
  check_spared(s, "a.vert", to_glsl + "--no-link a.frag --embed a.vert");
  s.output_of(to_glsl + "--no-link a.vert -o a.vs");
}

TEST_CASE("nor through a link" * doctest::skip(!has_shell)) {
  const Scratch s{{"in/a.vert", vertex_shader}, {"in/a.frag", fragment_shader}};
  s.output_of(
      "ln -s in/a.frag soft; ln in/a.frag hard; ln -s in way; mkdir out; ln -s ../soft "
      "out/a.vert.glsl");
  for (const char* output : {"-o soft", "-o hard", "-o way/a.frag", "--out-dir out"}) {
    check_spared(s, "in/a.frag", to_glsl + "in/a.vert " + output);
  }
  check_spared(s, "in/x", to_glsl + "in/a.vert -o in/x --embed way/x");
  check_spared(s, "in/x", "ln -s in/x dangling; " + to_glsl + "in/a.vert -o in/x --embed dangling");
}

TEST_CASE("nor one that is included only after that output is ready") {
  const Scratch s{{"in/a.vert", vertex_shader},
                  {"in/z.vert", "#include \"../out/a.vert.glsl\"\n"},
                  {"out/a.vert.glsl", vertex_shader}};
  check_spared(s, "out/a.vert.glsl", to_glsl + "-j1 in --out-dir out");
}

TEST_CASE("no two outputs share a file") {
  const Scratch s{{"a.vert", vertex_shader}};
  for (const char* outputs :
       {"-o x --depfile ./x", "-o d/x --embed d/../d/x", "-o x --record x",
        "--out-dir o --embed o/a.vert.glsl", "--out-dir o --embed o/.esslc-outputs"}) {
    CHECK(s.errors_of(to_glsl + "a.vert " + outputs, 2) == Containing{"[output-conflict]"});
  }
  CHECK(s.read("x") == "");
}

TEST_CASE("among the inputs, only a file that esslc wrote is replaced") {
  const Scratch s{{"a.vert", level_shader}, {"a.vert.glsl", vertex_shader}};
  const std::string run = to_glsl + ". --out-dir . ";
  check_spared(s, "a.vert.glsl", run + "-DLEVEL=1");
  s.remove("a.vert.glsl");
  s.output_of(run + "-DLEVEL=1");
  s.remove(".esslc-outputs");  // an output with the right bytes is adopted
  for (const char* level :
       {"-DLEVEL=1", "-DLEVEL=2", "--variant LEVEL=1,2", "--variant LEVEL=1,2", "-DLEVEL=3"}) {
    s.output_of(run + level);
  }
  CHECK(s.files_in("") == "a.vert a.vert.glsl");
  CHECK(s.read("a.vert.glsl") == Containing{"3.0"});
}

TEST_CASE("what -o has put beside one stage is no partner of the other") {
  const Scratch s{{"a.vert", level_shader}, {"a.frag", "void main() {}"}};
  for (const char* level : {"-DLEVEL=1", "-DLEVEL=2"}) {
    s.output_of(to_glsl + "a.vert -o a.vert.glsl " + level);
    s.output_of(to_glsl + "a.frag -o a.frag.glsl " + level);
  }
  CHECK(s.read("a.vert.glsl") == Containing{"2.0"});
}

TEST_CASE("a shader's outputs of other names go, unless someone has changed them") {
  const Scratch s{{"a.vert", level_shader}, {"out/a.vert.3.spv", "by hand"}};
  s.output_of(to_spirv + "a.vert --out-dir out --variant LEVEL=1,2,3");
  s.write("out/a.vert.1.spv", "edited");
  s.output_of(to_spirv + ". --out-dir out -DLEVEL=1");
  CHECK(s.files_in("out") == "a.vert.1.spv a.vert.3.spv a.vert.spv");
}

TEST_CASE("a search drops the outputs of shaders that are gone, and keeps those of broken ones") {
  const Scratch s{{"in/a.vert", vertex_shader},
                  {"in/old/b.vert", vertex_shader},
                  {"in/c.vert", vertex_shader},
                  {"in/d.vert", vertex_shader}};
  s.output_of(to_spirv + "in --out-dir out");
  s.remove("in/old");
  s.write("in/c.vert", broken_shader);
  s.write("in/esslc.toml", "exclude = 'd.vert'");
  s.errors_of(to_spirv + "in --out-dir out", 1);
  CHECK(s.files_in("out") == "a.vert.spv c.vert.spv");
  s.remove("in/c.vert");
  s.output_of(to_spirv + "in/a.vert --out-dir out");
  CHECK(s.files_in("out") == "a.vert.spv");
}

TEST_CASE("runs on other sources and targets share a folder") {
  const Scratch s{
      {"one/a.vert", vertex_shader}, {"one/b.vert", vertex_shader}, {"two/c%.vert", vertex_shader}};
  for (const std::string& run :
       {to_spirv + "one", to_glsl + "one", to_spirv + "two", to_spirv + "one/a.vert"}) {
    s.output_of(run + " --out-dir out");
  }
  CHECK(s.files_in("out") == "a.vert.glsl a.vert.spv b.vert.glsl b.vert.spv c%.vert.spv");
  s.output_of(to_spirv + "two --out-dir out --variant A");
  CHECK(s.read("out/c%.vert.spv") == "");
}

TEST_CASE("runs that give a shader other partners share a folder, until a source changes") {
  const Scratch s{{"q.vert", vertex_shader}};
  for (const std::string stem : {"a", "b", "c", "d"}) s.write(stem + ".frag", fragment_shader);
  const auto run = [&](std::string_view partners) {
    std::string command = to_spirv + "--out-dir out";
    for (const char stem : partners) {
      command.append(" --program q.vert ").append(1, stem) += ".frag";
    }
    s.output_of(command);
    const std::string files = s.files_in("out");
    return files.substr(files.find("q.vert"));
  };
  CHECK(run("a") == "q.vert.spv");
  CHECK(run("ab") == "q.vert+a.frag.spv q.vert+b.frag.spv");
  CHECK(run("cd") == "q.vert+a.frag.spv q.vert+b.frag.spv q.vert+c.frag.spv q.vert+d.frag.spv");
  s.remove("d.frag");
  CHECK(run("ab") == "q.vert+a.frag.spv q.vert+b.frag.spv q.vert+c.frag.spv");
  s.write("q.vert", vertex_shader + "// edited\n");
  CHECK(run("a") == "q.vert.spv");
}

TEST_CASE("runs in parallel all get into the record" * doctest::skip(!has_shell)) {
  const Scratch s{{"in/kept.vert", vertex_shader}};
  s.output_of(
      "for i in $(seq 24); do cp in/kept.vert in/s$i.vert; done\n"
      "for f in in/s*; do " +
      to_spirv +
      "$f --out-dir out & done; wait\n"
      "rm in/s*; " +
      to_spirv + "in --out-dir out");
  CHECK(s.files_in("out") == "kept.vert.spv");
}

TEST_CASE("with --record, all that the run no longer writes goes") {
  const Scratch s{{"a.vert", vertex_shader}, {"sub/b.vert", vertex_shader}};
  s.output_of(to_spirv + "a.vert sub --out-dir out --embed out/all.h --record list");
  s.output_of(to_glsl + "a.vert --out-dir out --record list");
  CHECK(s.files_in("out") == "a.vert.glsl");
}

TEST_CASE("a damaged record is started afresh, and a later one is refused") {
  const Scratch s{{"a.vert", vertex_shader}, {"out/.esslc-outputs", std::string(9, '\0')}};
  s.output_of(to_spirv + "a.vert --out-dir out");
  CHECK(s.read("out/.esslc-outputs")
            .starts_with("esslc outputs, version 1\na.vert.spv\t../a.vert\t"));
  s.write("out/.esslc-outputs", "esslc outputs, version 2\n");
  CHECK(s.errors_of(to_spirv + "a.vert --out-dir out", 2) == Containing{"a later esslc"});
}

TEST_CASE("a depfile refuses a name that Make would misread") {
  const Scratch s{{"a=b.vert", vertex_shader}};
  const std::string run = to_glsl + "a=b.vert -o x --depfile x.d";
  CHECK(s.errors_of(run, 2) == Containing{"a=b.vert: error"});
  CHECK(s.read("x") == "");
  s.output_of(run + " --depfile-for-ninja");
  CHECK(s.read("x.d").starts_with("x: \\\n  a=b.vert\n"));

  s.write("a[1].vert", vertex_shader);
  s.output_of(to_glsl + "'a[1].vert' -o x --depfile x.d");
  s.write("a1.vert", vertex_shader);
  s.errors_of(to_glsl + "'a[1].vert' -o x --depfile x.d", 2);
}

TEST_CASE("a run that is ended leaves no temporary file" * doctest::skip(!has_shell)) {
  const Scratch s;
  for (int i = 1000; i < 1300; ++i) s.write("in/" + std::to_string(i) + ".vert", "void main() {}");
  CHECK(s.output_of(R"(for i in $(seq 1001 1012); do
      esslc translate --target essl in --out-dir out$i &
      until [ -e out$i/$i.vert.glsl ] || ! kill -0 $!; do :; done
      kill $!; wait $!
    done
    find . -name '*.tmp')") == "");
}

}  // namespace
}  // namespace esslc::test
