// The minifier makes trees deeper, and a browser refuses one of more than 256 levels.

#include <doctest/doctest.h>

#include <string>

#include <esslc/compiler.h>

#include "tests/support/repeated.h"

namespace esslc::test {
namespace {

void check_stays_valid(const std::string& functions, const std::string& body) {
  const std::string source =
      "#version 300 es\nprecision highp float; uniform float u; out vec4 o;\n" + functions +
      "void main() {" + body + "}";
  const Result minified = translate({"a.frag", source}, {.minify = true});
  REQUIRE(minified.ok);
  CHECK_MESSAGE(Compiler().check({"a.frag", minified.output}).ok, minified.output);
}

TEST_CASE("minified output keeps within the browser's depth") {
  SUBCASE("a chain of values") {
    check_stays_valid("", "float v = u;" + repeated("v = sin(v) + u;", 600) + "o = vec4(v);");
  }
  SUBCASE("a row of statements that commas could join") {
    check_stays_valid("", "if (u > 0.0) {" + repeated("o.x += o.y;", 600) + "}");
  }
  SUBCASE("rows of early exits") {
    check_stays_valid("", repeated("if (o.x > u) { o.y++; return; } o.x++;", 300));
    check_stays_valid("", repeated("if (u > 1.0) discard;", 600));
    check_stays_valid("float f() {" +
                          repeated("if (u > 1.0) return u; if (u < 0.0) return -u;", 300) +
                          "return 0.0; }",
                      "o = vec4(f());");
  }
  SUBCASE("a source that is near the limit already") {
    const std::string steps = "{" + repeated("o.x += u;", 30) + "}";
    check_stays_valid("", repeated("if (u > o.x) " + steps + " else ", 122) + steps);
    check_stays_valid(
        "", "float a = u" + repeated(" * u", 100) + "; o.x = a" + repeated(" + u", 249) + ";");
  }
  SUBCASE("a chain of calls") {
    std::string functions = "float f0(float x) { return x; }";
    for (int i = 1; i <= 250; ++i) {
      functions += "float f" + std::to_string(i) + "(float x) { if (x > u) { o.x++; x = sin(f" +
                   std::to_string(i - 1) + "(x)); } return x; }";
    }
    check_stays_valid(functions, "o.y = f250(u);");
  }
}

}  // namespace
}  // namespace esslc::test
