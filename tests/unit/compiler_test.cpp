#include <doctest/doctest.h>

#include "tests/support/repeated.h"
#include "tests/unit/shader.h"

namespace esslc::test {
namespace {

constexpr std::string_view vertex =
    "varying float shade;\nvoid main() { shade = 1.0; gl_Position = vec4(0); }\n";
constexpr std::string_view fragment =
    "varying lowp float shade;\nvoid main() { gl_FragColor = vec4(shade); }\n";

TEST_CASE("check writes nothing, and translate does") {
  Compiler compiler;
  const Result checked = compiler.check({"a.vert", vertex});
  CHECK(checked.ok);
  CHECK(checked.stage == Stage::vertex);
  CHECK(checked.version == 100);
  CHECK(checked.output.empty());
  CHECK(translate({"a.vert", vertex}, {.target = Target::glsl330})
            .output.starts_with("#version 330"));
}

TEST_CASE("a program's stages come from their places, whatever their names") {
  const ProgramResult program = Compiler().translate({"first", vertex}, {"second", fragment}, {});
  CHECK(program.ok);
  CHECK(program.fragment.stage == Stage::fragment);
  CHECK_FALSE(program.fragment.output.empty());
}

TEST_CASE("`#version 110` is suggested just where it makes the shader valid") {
  const auto is_suggested = [](std::string_view text) {
    const Result result = Compiler().check({"a.vert", text});
    REQUIRE_FALSE(result.ok);
    return result.diagnostics[0].help.ends_with("`#version 110`, which makes it valid");
  };
  CHECK(is_suggested("void main() { gl_Position = gl_Vertex; }"));
  CHECK(is_suggested("void main() { gl_Position = ftransform(); }"));
  CHECK(is_suggested("#ifdef GL_ES\nprecision lowp int;\n#endif\nvoid main() { gl_Vertex; }"));
  CHECK(is_suggested("#if __VERSION__ > 100\nvoid main() {}\n#endif\n"));
  CHECK_FALSE(is_suggested("precision lowp int; void main() { gl_Position = gl_Vertex; }"));
  CHECK_FALSE(is_suggested("void main() { gl_Position = gl_Vertex * missing; }"));
  CHECK_FALSE(is_suggested("void main() { gl_Position = gl_Vertex.xy; }"));
}

TEST_CASE("stages that do not link get no output") {
  const ProgramResult program =
      Compiler().translate({"a.vert", "void main() {}"}, {"a.frag", fragment}, {});
  CHECK(program.vertex.ok);
  CHECK(program.fragment.ok);
  CHECK_FALSE(program.ok);
  CHECK(program.vertex.output.empty());
  CHECK(program.fragment.output.empty());
}

TEST_CASE("nothing of one shader reaches the next") {
  Compiler compiler;
  const std::string expected = compiler.translate({"a.frag", fragment}).output;
  const std::string abandoned =
      "precision highp float; struct shade { int a; };\nvoid main() { float x = " +
      repeated("(", 5000);
  CHECK(errors_of(compiler.check({"a.frag", abandoned})) == "nesting-limit");
  CHECK(errors_of(compiler.check({"a.frag", "float y; void main() { x; }"})) ==
        "missing-precision undeclared-identifier");
  CHECK(compiler.translate({"a.frag", fragment}).output == expected);
}

TEST_CASE("a matrix within an index of ESSL 1.00 does not become a call") {
  const Result result = translate({"a.frag",
                                   "uniform lowp vec4 parts[2];\n"
                                   "void main() { for (int i = 0; i < 2; i++) "
                                   "gl_FragColor += parts[int(mat2(i))]; }"},
                                  {.target = Target::essl});
  REQUIRE(result.ok);
  CHECK(errors_of(Compiler().check({"a.frag", result.output})) == "");
}

TEST_CASE("minimum limits follow the profile") {
  const Source source{"a.vert", "float a[gl_MaxVertexAttribs - 8]; void main() {}"};
  CHECK(errors_of(Compiler().check(source, {.minimum_limits = true})) == "array-size");
  CHECK(Compiler().check(source, {.profile = Profile::webgl2, .minimum_limits = true}).ok);
}

}  // namespace
}  // namespace esslc::test
