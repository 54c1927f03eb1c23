// Diagnostics in each format, and reflection.

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/cli/scratch.h"

namespace esslc::test {
namespace {

using Json = nlohmann::json;

const std::string odd_name = "a \"b\",%\n::error::\x1b[0m\xff.vert";

TEST_CASE("text goes to standard error, in colour only when asked") {
  const Scratch s{{"a.vert", broken_shader}};
  const Run run = s.run("esslc check a.vert");
  CHECK(run.status == 1);
  CHECK(run.out == "");
  CHECK(run.err.starts_with("a.vert:2:17: error: `nowhere` is not declared"));
  CHECK(s.errors_of("esslc check --color always a.vert", 1) == Containing{"\x1b[1;31merror:"});
}

TEST_CASE("JSON") {
  const Scratch s{{"a.vert", "#include \"lib/body.glsl\"\n"},
                  {"a.frag", fragment_shader},
                  {"lib/body.glsl", broken_shader}};
  const Json report = Json::parse(s.run("esslc check --format json a.vert").out);
  const Json& diagnostic = report.at("files").at(0).at("diagnostics").at(0);
  CHECK(diagnostic.at("file") == "lib/body.glsl");
  CHECK(diagnostic.at("line") == 2);
  CHECK(diagnostic.at("column") == 17);
  CHECK(diagnostic.at("severity") == "error");
  CHECK(diagnostic.at("code") == "undeclared-identifier");
  CHECK(report.at("programs") ==
        R"([{"vertex": "a.vert", "fragment": "a.frag", "ok": false, "diagnostics": []}])"_json);

  s.write("esslc.toml", "oops");
  CHECK(s.checked("a.vert") == "esslc.toml!");
}

TEST_CASE("a file's name stays text in every format" * doctest::skip(!has_shell)) {
  const Scratch s{{odd_name, broken_shader}};
  CHECK(s.run("esslc check .").err.starts_with("a \"b\",%\\x0a::error::\\x1b[0m\\xff.vert:2:17:"));
  CHECK(s.checked(".") == "a \"b\",%\n::error::\x1b[0m\xEF\xBF\xBD.vert!");
  CHECK(
      s.run("esslc check --format github .").out ==
      "::error file=a \"b\"%2C%25%0A%3A%3Aerror%3A%3A\\x1b[0m\xff.vert,line=2,col=17,endColumn=24,"
      "title=undeclared-identifier::`nowhere` is not declared\n");

  const Json sarif = Json::parse(s.run("esslc check --format sarif " + s.quoted_path("")).out);
  CHECK(sarif.at("version") == "2.1.0");
  const Json& run = sarif.at("runs").at(0);
  CHECK(run.at("tool").at("driver").at("rules") == R"([{"id": "undeclared-identifier"}])"_json);
  CHECK(run.at("results") == R"([{
    "ruleId": "undeclared-identifier", "level": "error",
    "message": {"text": "`nowhere` is not declared"},
    "locations": [{"physicalLocation": {
      "artifactLocation": {"uri": "a%20%22b%22%2C%25%0A%3A%3Aerror%3A%3A%1B%5B0m%FF.vert"},
      "region": {"startLine": 2, "startColumn": 17, "endColumn": 24}}}]}])"_json);
}

TEST_CASE("a report leaves standard output to the shader") {
  const Scratch s{{"a.vert", vertex_shader}};
  const Run run = s.run("esslc translate --target glsl330 --format json a.vert");
  CHECK(run.out.starts_with("#version 330"));
  CHECK(Json::parse(run.err).at("files").at(0).at("ok") == true);
}

TEST_CASE("a warning can be an error, or silent") {
  const Scratch s{{"a.vert", "const float huge = 1e99;\n" + vertex_shader}};
  CHECK(s.errors_of("esslc check a.vert", 0) == Containing{"[float-too-large]"});
  s.errors_of("esslc check --warnings-as-errors a.vert", 1);
  CHECK(s.errors_of("esslc check -Werror -Wno-float-too-large a.vert", 0) == "");
  s.write("esslc.toml", "warnings-as-errors = true");
  s.errors_of("esslc check a.vert", 1);
  s.errors_of("esslc check -Wno-error a.vert", 0);
  s.write("esslc.toml", "silence = ['float-too-large']");
  CHECK(s.errors_of("esslc check a.vert", 0) == "");
}

TEST_CASE("the report is the same on any number of threads") {
  const Scratch s;
  constexpr std::size_t programs = 700;  // enough to send their list through a temporary file
  for (std::size_t i = 0; i < programs; ++i) {
    const std::string stem = "a-folder-with-a-long-name/" + std::to_string(i);
    s.write(stem + ".vert", i % 7 == 0 ? broken_shader : vertex_shader);
    s.write(stem + ".frag", i % 5 == 0 ? mismatched_shader : fragment_shader);
  }
  const std::string report = s.run("esslc check --format json -j1 .").out;
  CHECK(Json::parse(report).at("programs").size() == programs);
  CHECK((s.run("esslc check --format json -j7 .").out == report));
}

TEST_CASE("reflect lists programs, and stages that are in none") {
  const Scratch s{
      {"a.vert", vertex_shader}, {"a.frag", fragment_shader}, {"b.vert", vertex_shader}};
  const Json plain = Json::parse(s.output_of("esslc reflect ."));
  const Json& program = plain.at("programs").at(0);
  CHECK(program.at("fragment") == "a.frag");
  CHECK(program.at("attributes").at(0).at("name") == "position");
  CHECK(program.at("uniforms").at(0).at("type") == "sampler2D");
  CHECK(plain.at("files").at(0).at("path") == "b.vert");

  s.output_of("esslc reflect --target spirv --sampler-set 2 --variant A a.vert -o r.json");
  const Json bound = Json::parse(s.read("r.json")).at("programs").at(1);
  CHECK(bound.at("defines") == R"({"A": "1"})"_json);
  CHECK(bound.at("uniforms").at(0).at("set") == 2);

  s.write("z/esslc.toml", "oops");
  s.write("z/c.vert", vertex_shader);
  CHECK(Json::parse(s.run("esslc reflect .").out) == plain);
}

TEST_CASE("reflect counts the descriptors of a binding") {
  const Scratch s{{"a.frag",
                   "uniform sampler2D maps[3];\n"
                   "void main() { gl_FragColor = texture2D(maps[2], vec2(0)); }"}};
  const Json file =
      Json::parse(s.output_of("esslc reflect --target spirv a.frag")).at("files").at(0);
  CHECK(file.at("uniforms").at(0).at("bindingCount") == 3);
}

}  // namespace
}  // namespace esslc::test
