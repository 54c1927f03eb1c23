#include "tests/bridge/helpers.h"

namespace esslc::test {
namespace {

std::string verdict(const std::string& rest) {
  return codes_of_translation("a.comp",
                              "#version 450\n#extension GL_EXT_debug_printf : enable\n#extension "
                              "GL_EXT_null_initializer : enable\n"
                              "#extension GL_EXT_spirv_intrinsics : enable\n" +
                                  rest,
                              {.target = Target::spirv});
}

TEST_CASE("an array's length counts however it is written") {
  for (const std::string length :
       {"N", "N * 4 >> 2", "N > 0 ? N : 1", "int(sqrt(float(N)) + 0.5) * int(sqrt(float(N)))",
        "other.length()", "ivec2(0, N).y", "sizes[1]", "max(N, 1)"}) {
    INFO(length);
    const auto compared = [&](const std::string& n) {
      std::string text = "const int N = " + n;
      text.append(", sizes[] = {1, N}; float other[N]; float a[").append(length);
      return verdict(text.append("], b[").append(length).append("]; void main() { a == b; }"));
    };
    CHECK(compared("4") == "");
    CHECK(compared("4194304") == "glsl-too-complex");
  }
}

TEST_CASE("a large value counts however it is reached") {
  for (const std::string rest :
       {"float a[1 << 22]; void main() { for (int a = 0;;) if (a > 0) break; else a++; a == a; }",
        "struct S { float x; }; struct T { float x[1 << 22]; } t; void main() { t.x == t.x; }",
        "float[4194304] f(); void main() { f() == f(); }",
        "float a[]; void main() { a[4000000] = 1.0; a == a; }",
        R"(layout(constant_id = 0) const int N = 4194304; buffer B { float a[N + 0]; } b;
           void f(float x[N + 0]) { x; } void main() {})",
        "void main() { float a[1 << 27] = {}; }"}) {
    INFO(rest);
    CHECK(verdict(rest) == "glsl-too-complex");
  }
  CHECK(
      verdict("float a[1 << 22]; void main() { a[a.length() - 1] = 1.0; { float a; a == a; } }") ==
      "");
}

TEST_CASE("what would crash glslang or SPIRV-Cross is an error") {
  CHECK(verdict(R"(void main() { debugPrintfEXT("%d", 1); })") == "");
  CHECK(verdict(R"(void main() { debugPrintfEXT("a" + "b"); })") == "glsl-misplaced-string");
  CHECK(verdict("void main() { float a[2] = {}; }") == "");
  CHECK(verdict("void main() { float a[2][2] = {{}, {}}; }") == "glsl-misplaced-null");
  CHECK(verdict("const float a[2] = {}; void main() { a[1]; }") == "glsl-misplaced-null");
  CHECK(verdict("spirv_instruction(id = 249) void f(); void main() { f(); }") ==
        "glsl-not-in-spirv");
}

TEST_CASE("different constants count for SPIR-V, however they are written") {
  const auto sum_of = [](const auto& term) {
    std::string text = "shared float x; void main() {";
    for (int i = 0; i < 17'000; ++i) {
      text.append("x += ").append(term(std::to_string(i / 200), std::to_string(i % 200))) += ';';
    }
    return text + '}';
  };
  using Digits = const std::string&;
  const std::string literals = sum_of([](Digits a, Digits b) { return a + '.' + b; });
  CHECK(verdict(literals) == "glsl-too-complex");
  CHECK(codes_of_check("a.comp", "#version 450\n" + literals) == "");
  CHECK(verdict(sum_of([](Digits a, Digits b) { return a + ".5 * " + b; })) == "glsl-too-complex");
  CHECK(verdict(sum_of([](Digits a, Digits b) { return "vec2(" + a + ',' + b + ").x"; })) ==
        "glsl-too-complex");
  CHECK(verdict(sum_of([](Digits a, Digits) { return a; })) == "");
}

}  // namespace
}  // namespace esslc::test
