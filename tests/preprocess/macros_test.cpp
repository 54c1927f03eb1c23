#include "tests/preprocess/fixture.h"

namespace esslc::test {

TEST_CASE_FIXTURE(Preprocessing, "macros are replaced and scanned again") {
  CHECK(tokens("#define A B + 1\n#define B 2\nA\n#undef B\nA") == "2 + 1 B + 1");
  CHECK(tokens("#define F(a, b) b a\nF((1, 2), [) F(,)") == "[ ( 1 , 2 )");
  CHECK(tokens("#define F (a) a\nF(1)") == "( a ) a ( 1 )");
  CHECK(tokens("#define F() 1\n#define G F\nF F() G\n(\n) F") == "F 1 1 F");
  CHECK(tokens("#define F(a) a\n#define OPEN F(\nOPEN 1)") == "1");
  CHECK(tokens("#define COMMA ,\n#define F(a) G(a)\n#define G(a, b) b\nF(1 COMMA 2)") == "2");
}

TEST_CASE_FIXTURE(Preprocessing, "a macro is not replaced inside itself") {
  CHECK(tokens("#define A A B\n#define B A B\nA B") == "A A B A B B");
  CHECK(tokens("#define F(a) a\nF(F(1)) F(F)(2)") == "1 F ( 2 )");
  CHECK(tokens("#define A x A\n#define F(a) a\nF(F(A))") == "x A");
  CHECK(tokens("#define F(a) a * G\n#define G(a) F(a)\nF(2)(9)") == "2 * 9 * G");
}

TEST_CASE_FIXTURE(Preprocessing, "directives work among arguments") {
  CHECK(tokens("#define F(a) a\nF(\n#if 0\n)\n#else\n1\n#endif\n#define X 2\nX)") == "1 2");
  CHECK(tokens("#define F(a) a\nF(\n#undef F\n)") == "error: macro-in-use");
}

TEST_CASE_FIXTURE(Preprocessing, "a second definition must be like the first") {
  CHECK(tokens("#define F(a) a + 1\n#define F( a )a /**/  + 1 \nF(2)") == "2 + 1");
  for (const char* other : {"F(a) a+1", "F(b) b + 1", "F(a) a + 01", "F (a) a + 1", "F(a) a"}) {
    CHECK(tokens(std::string("#define F(a) a + 1\n#define ") + other) == "error: macro-redefined");
  }
}

TEST_CASE_FIXTURE(Preprocessing, "predefined macros") {
  CHECK(tokens("__VERSION__ GL_ES GL_FRAGMENT_PRECISION_HIGH __FILE__") == "100 1 1 0");
  CHECK(tokens("#version 300 es\n__VERSION__ __LINE__") == "300 2");
  CHECK(tokens("#define F(a) a __LINE__\nF(\n__LINE__\n)") == "3 4");
  CHECK(tokens("#line 2 * 5 3\n__LINE__\n#line 20\n\n__LINE__ __FILE__") == "10 21 3");
  CHECK(tokens("#define gl_DrawID _gl_DrawID\ngl_DrawID") == "_gl_DrawID");
}

TEST_CASE_FIXTURE(Preprocessing, "macro options apply in order") {
  options.macros = {{"A"}, {"B", "2"}, {"B", "3\n4"}, {"C"}, {"C", {}}, {"F(x)", "x * x"}};
  CHECK(tokens("#version 300 es\nA B C F(5)") == "1 3 4 C 5 * 5");
  options.macros = {{"A", "\\"}, {"B", "// c"}, {"C", "7"}};
  CHECK(tokens("B C") == "7");
}

TEST_CASE_FIXTURE(Preprocessing, "no macro outlives its shader, even one that was abandoned") {
  CHECK(tokens("#define line 1\n#define F(a) a\nF(\n#version 300 es") == "error: late-version");
  CHECK(tokens("line F(2)") == "line F ( 2 )");
}

TEST_CASE_FIXTURE(Preprocessing, "only other GLSL versions join tokens") {
  const std::string joining = "#define J(a, b) a ## b\n#define X 1\n#define X2 9\n";
  CHECK(tokens(joining + "J(a, b)") == "error: stray-hash");
  const std::string start = "#version 450\n" + joining;
  CHECK(flat_text(start + "J(vec, 3) J(X, 2) J(, y) J(z, ) J(+, =) J(a b, c d)") ==
        "vec3 9 y z += a bc d");
  CHECK(flat_text(start + "J(+, a)") == "error: invalid-paste");
}

}  // namespace esslc::test
