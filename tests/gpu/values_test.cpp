// Each case defines `bool ok()`, which must be true on every target. The uniforms `one` and `unit`
// are 1, and keep compilers from folding what is tested.

#include <doctest/doctest.h>

#include "tests/gpu/render.h"

namespace esslc::test {
namespace {

enum class Language : std::uint8_t { essl100, essl300_that_fits_legacy, essl300 };

void check_holds(Language language, const std::string& code) {
  if (language == Language::essl300 && skips_without_essl300()) return;
  const bool is_100 = language == Language::essl100;
  const std::string fragment =
      (is_100 ? "#define result gl_FragColor\n" : "#version 300 es\nout lowp vec4 result;\n") +
      ("precision highp float; precision highp int; uniform int one; uniform float unit;\n" +
       code) +
      "\nvoid main() { result = vec4(ok()); }";
  for (const Target target : context_targets()) {
    for (const bool minify : {false, true}) {
      const ProgramText text =
          translate_program({plain_vertex_shader(is_100 ? 100 : 300), fragment},
                            {.target = target, .minify = minify});
      const auto program = use_program(text);
      glUniform1i(program->uniform("one"), 1);
      glUniform1f(program->uniform("unit"), 1);
      CHECK_MESSAGE(draw_pixel() == white, text.fragment);
    }
  }
}

TEST_CASE("a local is zero each time that it is declared") {
  check_holds(Language::essl100, R"(
    struct Cell { vec2 at; float weights[20]; };
    bool ok() {
      float sum = 0.0;
      for (int i = 0; i < 3; i++) {
        float plain; Cell cells[2];
        plain += unit; cells[1].weights[19] += unit; cells[0].at.y += unit;
        sum += plain + cells[1].weights[19] + cells[0].at.y;
      }
      return sum == 9.0;
    })");
}

TEST_CASE("an out parameter and a missing result are zero") {
  check_holds(Language::essl100, R"(
    void give(bool does, out float value, out float list[2]) { if (does) value = list[1] = 5.0; }
    vec2 maybe(bool does) { if (does) return vec2(3.0); }
    bool ok() {
      float value = 7.0, list[2];
      list[1] = 7.0;
      give(one == 0, value, list);
      return value == 0.0 && list[1] == 0.0 && maybe(one == 0) == vec2(0.0);
    })");
}

TEST_CASE("a declaration that a label skips is zero (needs essl300)") {
  check_holds(Language::essl300, R"(
    bool ok() {
      int sum = 0, n = 100;
      for (int i = 0; i < 2; i++) {
        switch (i * one) { case 0: sum += n; int n = 5; case 1: sum += n; }
      }
      return sum == 105;
    })");
}

TEST_CASE("an array too long to spell out is zero each time that it is declared") {
  check_holds(Language::essl100, R"(
    bool ok() {
      float sum = 0.0;
      for (int i = 0; i < 3; i++) {
        float list[65];
        list[64] += unit;
        for (int j = 0; j < 65; j++) sum += list[j];
      }
      return sum == 3.0;
    })");
}

TEST_CASE("forms that drivers miscompile keep their meaning when they are avoided") {
  check_holds(Language::essl100, R"(
    int calls;
    bool count(bool given) { calls++; return given; }
    mat2 counted(mat2 m) { calls += 10; return m; }
    bool ok() {
      bool yes = one == 1;
      bvec4 logic = bvec4(yes && count(false), !yes && count(true), yes || count(false),
                          !yes || count(true));
      mat2 m = mat2(1, 2, 3, 4) * unit;
      vec4 v = vec4(m);
      vec3 read;
      for (int i = 0; i < 3; i++) { read[i] = v.wzyx.xzy[i] + v.xyz[i]; }
      for (int i = 0; i < 2; i++) { v.wy[i] = float(i); }
      return logic == bvec4(0, 0, 1, 1) && read == vec3(5, 4, 6) && v == vec4(1, 1, 3, 0) &&
             ivec4(7, m) == ivec4(7, 1, 2, 3) && vec3(unit, counted(m)) == vec3(1, 1, 2) &&
             vec3(unit, mat2(5, 6, 7, 8)) == vec3(1, 5, 6) && float(m * m) == 7.0 && calls == 12;
    })");
}

TEST_CASE("a continue within nested switches reaches its loop (needs essl300)") {
  check_holds(Language::essl300, R"(
    bool ok() {
      int sum = 0;
      for (int i = 0; i < 4; i++) {
        switch (i / 2 * one) {
          case 0: switch (i * one) { case 1: continue; default: sum += 1; } sum += 10; break;
          default: sum += 100;
        }
        sum += 1000;
      }
      return sum == 3211;
    })");
}

TEST_CASE("a continue passes through three switches (needs essl300)") {
  check_holds(Language::essl300, R"(
    bool ok() {
      int sum = 0;
      for (int i = 0; i < 2; i++) {
        switch (one) {
          case 1:
            switch (one + 1) { case 2: switch (i * one) { case 1: continue; } sum += 1; }
            sum += 10;
        }
        sum += 100;
      }
      return sum == 111;
    })");
}

TEST_CASE("globals are initialised in order") {
  check_holds(Language::essl100, R"(
    float zeros[2];
    float first = unit + zeros[1];
    float second = first * 3.0;
    bool ok() { return second == 3.0; })");
}

TEST_CASE("indices are clamped") {
  check_holds(Language::essl100, R"(
    bool ok() {
      vec3 digits = vec3(1.0, 2.0, 3.0) * unit;
      float number = 0.0;
      for (int i = -1; i < 4; i++) number = number * 10.0 + digits[i];
      return number == 11233.0;
    })");
}

TEST_CASE("indices of arrays and matrices are clamped in ESSL 3.00 (needs essl300)") {
  check_holds(Language::essl300, R"(
    bool ok() {
      int list[3] = int[3](4, 5, 6);
      mat2 matrix = mat2(1, 2, 3, 4);
      list[-50 * one] = 9;
      int seen = 0;
      for (int i = 0; i < 3; i++) { i += 40 * one; seen = list[i]; }
      for (int i = 1; i < 3; i += 2147483647) { if (i < 0) { seen += list[i]; break; } }
      return list[0] == 9 && list[uint(-one)] == 6 && matrix[7 * one][-one] == 3.0 && seen == 15;
    })");
}

TEST_CASE("operands are evaluated from left to right") {
  check_holds(Language::essl100, R"(
    int count = 1, noted;
    int next() { return ++count; }
    void note(int a, int b) { noted = a * 10 + b; }
    bool ok() {
      int i = one;
      int sum = i + (i = 5) * i;
      ivec3 steps = ivec3(count, next(), count);
      note(count, next());
      bool skipped = one == 0 && count < next();
      return sum == 26 && steps == ivec3(1, 2, 2) && noted == 23 && count == 3 && !skipped;
    })");
}

TEST_CASE("operands are evaluated from left to right in ESSL 3.00 (needs essl300)") {
  check_holds(Language::essl300, R"(
    int join(int a, int b, int c) { return a * 100 + b * 10 + c; }
    bool ok() {
      int list[4], i = one, turns = 0, j = one;
      list[i] = ++i;
      while (i - ++i < 0 && i < 6) turns++;
      int steps[3] = int[3](j, ++j, j);
      return list[1] == 2 && list[2] == 0 && turns == 3 && join(j, j++, j) == 223 &&
             steps == int[3](1, 2, 2);
    })");
}

TEST_CASE("void and arrays beside a comma keep their effects, in order") {
  check_holds(Language::essl100, R"(
    struct Pair { int both[2]; };
    int trace;
    void note(int digit) { trace = trace * 10 + digit; }
    void give(out int value) { value = 7; }
    int join(int before, int both[2], int after) { return before + both[1] * 10 + after * 100; }
    bool ok() {
      Pair pair;
      int n = one;
      int given = (one == 1 ? give(n) : note(9), note(1), n);
      int read = (note(2), pair.both[1] = 4, pair).both[1];
      int joined = join(n, (note(3), n = 5, pair.both), n);
      return given == 7 && read == 4 && joined == 547 && trace == 123;
    })");
}

TEST_CASE("infinities, NaN and the least int survive (needs essl300)") {
  check_holds(Language::essl300, R"(
    const float huge = 1e40;
    bool ok() {
      int least = -2147483648;
      return isinf(huge * unit) && -1e40 * unit < -3e38 && least * one == 1 << 31 * one &&
             isnan(intBitsToFloat(0x7fc00000) + unit);
    })");
}

TEST_CASE("functions that a legacy target lacks give their values") {
  check_holds(Language::essl300_that_fits_legacy, R"(
    bool near(vec4 a, vec4 b) { return distance(a, b) < 1e-3; }
    bool ok() {
      vec4 v = vec4(-2.5, -0.75, 1.5, 2.25) * unit, whole;
      ivec2 n = ivec2(-3, 4) * one;
      float x = 0.5 * unit;
      return trunc(v) == vec4(-2, 0, 1, 2) && roundEven(v) == vec4(-2, -1, 2, 2) &&
             round(v.yw) == vec2(-1, 2) && modf(v, whole) == vec4(-0.5, -0.75, 0.5, 0.25) &&
             whole == vec4(-2, 0, 1, 2) && abs(n) == ivec2(3, 4) && sign(n) == ivec2(-1, 1) &&
             min(n, 0) == ivec2(-3, 0) && max(n, n.yx) == ivec2(4) &&
             clamp(n, -1, 2) == ivec2(-1, 2) &&
             mix(v.xy, v.zw, bvec2(true, false)) == vec2(1.5, -0.75) && !any(isnan(v)) &&
             !any(isinf(v)) && isinf(3e38 * (unit + unit)) &&
             near(vec4(sinh(x), cosh(x), tanh(-x), tanh(200.0 * x)),
                  vec4(0.5211, 1.1276, -0.4621, 1.0)) &&
             near(vec4(asinh(-x), acosh(4.0 * x), atanh(x), 0), vec4(-0.4812, 1.317, 0.5493, 0));
    })");
}

TEST_CASE("matrix functions give their values") {
  check_holds(Language::essl300_that_fits_legacy, R"(
    bool ok() {
      mat4 m = mat4(2, 1, 0, 3, 1, 3, 2, 0, 4, 0, 1, 1, 0, 2, 5, 1) * unit;
      vec4 v = vec4(1, -2, 3, 5);
      return distance(inverse(m) * (m * v), v) < 1e-3 &&
             distance(inverse(mat3(m)) * (mat3(m) * v.xyz), v.xyz) < 1e-3 &&
             distance(inverse(mat2(m)) * (mat2(m) * v.xy), v.xy) < 1e-3 &&
             determinant(mat2(m)) == 5.0 && determinant(mat3(m)) == 13.0 &&
             determinant(m) == 134.0 && transpose(m) * v == v * m &&
             transpose(mat3(m)) * v.xyz == v.xyz * mat3(m) && transpose(mat2(m[0]))[0].y == 0.0 &&
             outerProduct(m[0], v)[1] == -2.0 * m[0] && outerProduct(m[0].xy, v.xy)[1].x == -4.0 &&
             outerProduct(m[0].xyz, v.xyz)[2].x == 6.0;
    })");
}

TEST_CASE("packing functions give their values (needs essl300)") {
  check_holds(Language::essl300, R"(
    bool ok() {
      uint u = uint(one);
      for (uint bits = 0u; bits <= 0x7c00u; bits += 31u * u) {
        uint pair = bits | (bits | 0x8000u) << 16;
        if (bits >= 0x400u && packHalf2x16(unpackHalf2x16(pair)) != pair) return false;
      }
      return packHalf2x16(vec2(0.5, -65504.0) * unit) == 0xfbff3800u &&
             unpackHalf2x16(0x3555c500u * u) == vec2(-5.0, 0.333251953125) &&
             unpackHalf2x16(0x0003u * u) == vec2(3.0 / 16777216.0, 0.0) &&
             isinf(unpackHalf2x16(0x7c00u * u).x) && isnan(unpackHalf2x16(0x7e00u * u).x) &&
             packUnorm2x16(vec2(0.25, 7.0) * unit) == 0xffff4000u &&
             packSnorm2x16(vec2(-0.25, 7.0) * unit) == 0x7fffe000u &&
             distance(unpackUnorm2x16(0x3333ffffu * u), vec2(1.0, 0.2)) < 1e-5 &&
             distance(unpackSnorm2x16(0x80004000u * u), vec2(0.5, -1.0)) < 1e-4;
    })");
}

}  // namespace
}  // namespace esslc::test
