#include <bit>
#include <cmath>

#include "tests/preprocess/fixture.h"

namespace esslc::test {

using namespace std::string_view_literals;

TEST_CASE_FIXTURE(Preprocessing, "operators are as long as they can be") {
  CHECK(tokens("a+++b<<=c>>d^^e&&=f!==g...h") == "a ++ + b <<= c >> d ^^ e && = f != = g . . . h");
  CHECK(tokens("a<<=b") == "a <<= b");
  CHECK(shader.tokens[1].kind == TokenKind::shift_left_equal);
  CHECK(tokens("a=-b*/**/c/-d") == "a = - b * c / - d");
}

TEST_CASE_FIXTURE(Preprocessing, "integers have their values") {
  CHECK(tokens("#version 300 es\n0 12 017 0xfF 7u 4294967295 00") ==
        "0 12 017 0xfF 7u 4294967295 00");
  const std::uint32_t values[] = {0, 12, 15, 255, 7, 0xFFFFFFFF, 0};
  for (std::size_t index = 0; index < std::size(values); ++index) {
    CHECK(shader.tokens[index].value == values[index]);
    CHECK(shader.tokens[index].kind ==
          (index == 4 ? TokenKind::uint_literal : TokenKind::int_literal));
  }
}

TEST_CASE_FIXTURE(Preprocessing, "floats have their values") {
  tokens("#version 300 es\n1. .5 0.1 09.25 1e3 2.5E-2f 3.14159265358979 1e39 1e-39 1e-999 0e999");
  const float values[] = {1, .5F, .1F, 9.25F, 1000, .025F, 3.14159265358979F, INFINITY, 0, 0, 0};
  REQUIRE(shader.tokens.size() == std::size(values) + 1);
  for (std::size_t index = 0; index < std::size(values); ++index) {
    CHECK(shader.tokens[index].kind == TokenKind::float_literal);
    CHECK(std::bit_cast<float>(shader.tokens[index].value) == values[index]);
  }
  CHECK(diagnostics.size() == 1);
}

TEST_CASE_FIXTURE(Preprocessing, "malformed numbers are refused") {
  for (const char* number : {"08", "0x", "0xg", "1e", "1.e+", "1.2.3", "1f", "1.0u", "1uu", "2x",
                             "0xe+1", "1.0lf", "1_0"}) {
    CHECK_MESSAGE(tokens(std::string("#version 300 es\n") + number) == "error: invalid-number",
                  number);
  }
}

TEST_CASE_FIXTURE(Preprocessing, "the version decides about suffixes and overflow") {
  CHECK(tokens("1u 1.0f") == "error: literal-suffix literal-suffix");
  CHECK(tokens("4294967296") == "4294967296");
  CHECK(shader.tokens[0].value == 0xFFFFFFFF);
  CHECK(tokens("#version 300 es\n4294967296") == "error: integer-too-large");
}

TEST_CASE_FIXTURE(Preprocessing, "a bad token counts only if it reaches the parser") {
  CHECK(tokens("#define A $ 08 \"\n#if 0\n@ 1x \xC3\xA9\n#endif\n// \xFF $\nok") == "ok");
  CHECK(tokens("#define A $ 08\nA") == "error: invalid-character invalid-number");
}

TEST_CASE_FIXTURE(Preprocessing, "only well-formed UTF-8 is named as a character") {
  const auto message = [&](std::string_view text) {
    tokens(text);
    return diagnostics.at(0).message;
  };
  CHECK(message("\xE2\x80\x93") == "the character U+2013 may appear only in a comment");
  CHECK(message("\xC0\xAF") == "the byte 0xC0 may appear only in a comment");
  CHECK(message("\xED\xA0\x80") == "the byte 0xED may appear only in a comment");
}

TEST_CASE_FIXTURE(Preprocessing, "the profile limits a token's length, even in an inactive group") {
  const auto in_group = [](std::size_t length) {
    return "#if 0\nfloat " + repeated("a", length) + ";\n#endif";
  };
  CHECK(tokens(in_group(256)).empty());
  CHECK(tokens(in_group(257)) == "error: token-too-long");
  CHECK(tokens("#if 0\n" + repeated("a+", 400) + "\n#endif").empty());
  CHECK(tokens(repeated("1", 257)) == "error: token-too-long");
  options.profile = Profile::webgl2;
  CHECK(tokens(repeated("a", 1024)) == repeated("a", 1024));
  CHECK(tokens(repeated("a", 1025)) == "error: token-too-long");
  CHECK(tokens(in_group(1025)) == "error: token-too-long");
}

TEST_CASE_FIXTURE(Preprocessing, "a comment is one space") {
  CHECK(tokens("a/**/b /*/ c */ d // e /*\nf") == "a b d f");
  CHECK(tokens("/* one\n two */ #define A 1 /* three\n*/ + 2\nA") == "1 + 2");
  CHECK(tokens("a /*\n*/ #define A") == "error: stray-hash");
  CHECK(tokens("#if 0\n/*\n#endif\n*/ a // /*\n#else\nb\n#endif") == "b");
  CHECK(tokens("a /* b") == "error: unterminated-comment");
}

TEST_CASE_FIXTURE(Preprocessing, "a backslash continues any line") {
  CHECK(tokens("fl\\\noat +\\\r\n= 1\\\r2 // a \\\n b\n__LINE__") == "float += 12 6");
  CHECK(tokens("__LINE__\\\n __LINE__ \\\n") == "2 2");
  CHECK(tokens("a \\ \nb") == "error: invalid-character");
}

TEST_CASE_FIXTURE(Preprocessing, "a zero byte ends the text, except in a comment") {
  CHECK(tokens("a /* \0 */ b // \0\nc\0\0"sv) == "a b c");
  CHECK(diagnostics.empty());
  CHECK(tokens("a\0b"sv) == "a");
  CHECK(diagnostics.size() == 1);
}

}  // namespace esslc::test
