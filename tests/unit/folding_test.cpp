#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>

#include "tests/unit/shader.h"

namespace esslc::test {
namespace {

// What a constant condition folds to, read off the size that it gives an array.
bool folds_to_true(const std::string& condition) {
  const std::string text = fmt::format(R"(#version 300 es
    struct Pair {{ vec2 a; int b[2]; }};
    const Pair pair = Pair(vec2(1, 2), int[](3, 4));
    #define NEAR(x, y) (distance(x, y) < 1e-5)
    float sized[({}) ? 1 : 0];
    void main() {{}})",
                                       condition);
  const std::string errors = errors_of(Compiler().check({"a.vert", text}));
  REQUIRE((errors.empty() || errors == "array-size"));
  return errors.empty();
}

TEST_CASE("constant expressions have their values") {
  for (const char* condition : {
           "7 / 2 == 3 && -7 / 2 == -3 && 7 % 4 == 3",
           "2147483647 + 1 == -2147483648 && 0u - 1u == 4294967295u",
           "-8 >> 1 == -4 && 0x80000000u >> 31 == 1u && (ivec2(1, 2) << 2u) == ivec2(4, 8)",
           "(6 & 3) == 2 && (6 | 3) == 7 && (6 ^ 3) == 5 && ~0 == -1 && (true ^^ false)",
           "int(-1.9) == -1 && uint(-1) == 4294967295u && float(true) == 1.0 && !bool(0.0)",
           "vec3(ivec2(1, 2), true).zyx == vec3(1, 2, 1) && vec2(mat2(5, 6, 7, 8)) == vec2(5, 6)",
           "mat3(mat2(2)) == mat3(2, 0, 0, 0, 2, 0, 0, 0, 1) && mat2(mat3(3)) == mat2(3)",
           "mat3x2(1, 2, 3, 4, 5, 6) * vec3(1, 10, 100) == vec2(531, 642)",
           "vec2(1, 10) * mat3x2(1, 2, 3, 4, 5, 6) == vec3(21, 43, 65)",
           "mat2(1, 2, 3, 4) * mat2(5, 6, 7, 8) == mat2(23, 34, 31, 46)",
           "pair.b[1] == 4 && pair.b.length() == 2 && pair == Pair(vec2(1, 2), int[2](3, 4))",
           "0.0 == -0.0 && float[](0.0) == float[](-0.0) && isinf(1.0 / 0.0) && isnan(0.0 / 0.0)",
           "NEAR(degrees(atan(1.0, -1.0)) / 135.0, 1.0) && NEAR(sin(radians(30.0)), 0.5)",
           "NEAR(pow(vec2(2, 9), vec2(3, 0.5)), vec2(8, 3)) && NEAR(log(exp(2.0)), 2.0)",
           "roundEven(vec3(0.5, 1.5, -2.5)) == vec3(0, 2, -2) && trunc(-1.5) == -1.0",
           "mod(vec2(5, -1), 3.0) == vec2(2, 2) && fract(-0.25) == 0.75",
           "abs(ivec2(-3, 3)) == ivec2(3) && sign(-7) == -1 && sign(0.0) == 0.0",
           "clamp(ivec3(-5, 1, 9), 0, 3) == ivec3(0, 1, 3) && max(1u, 4294967295u) > 1u",
           "mix(vec2(0), vec2(8), 0.25) == vec2(2)",
           "mix(vec2(1), vec2(2), bvec2(0, 1)) == vec2(1, 2)",
           "step(1.0, vec2(0.5, 1)) == vec2(0, 1) && smoothstep(0.0, 4.0, 1.0) == 0.15625",
           "floatBitsToUint(1.0) == 0x3F800000u && intBitsToFloat(0x40000000) == 2.0",
           "packHalf2x16(vec2(1, -2)) == 0xC0003C00u",
           "packHalf2x16(vec2(6e-8, 1e9)) == 0x7C000001u",
           "unpackHalf2x16(0x3555C000u) == vec2(-2, 0.333251953125) && packHalf2x16(vec2(0)) == 0u",
           "packSnorm2x16(vec2(-1, 0.5)) == 0x40008001u",
           "unpackUnorm2x16(0xFFFF0000u) == vec2(0, 1)",
           "cross(vec3(1, 2, 3), vec3(4, 5, 6)) == vec3(-3, 6, -3) && length(vec2(3, 4)) == 5.0",
           "reflect(vec2(1, -1), vec2(0, 1)) == vec2(1, 1) && faceforward(1.0, 2.0, 3.0) == -1.0",
           "NEAR(refract(vec2(0.6, -0.8), vec2(0, 1), 0.5), vec2(0.3, -0.9539392))",
           "outerProduct(vec2(1, 2), vec3(3, 4, 5)) == mat3x2(3, 6, 4, 8, 5, 10)",
           "transpose(mat3x2(1, 2, 3, 4, 5, 6)) == mat2x3(1, 3, 5, 2, 4, 6)",
           "determinant(mat3(2, 0, 1, 1, 3, 2, 1, 1, 4)) == 18.0",
           "inverse(mat2(1, 2, 3, 4)) == mat2(-2, 1, 1.5, -0.5)",
           "matrixCompMult(mat2(1, 2, 3, 4), mat2(2)) == mat2(2, 0, 0, 8)",
           "lessThan(ivec2(-1, 1), ivec2(0)) == bvec2(1, 0)",
           "all(not(bvec2(0))) && !any(bvec3(0))",
           // Undefined, and so the browser's.
           "1 / 0 == 2147483647 && (1 << 32) == 0 && sqrt(-1.0) == 0.0 && -5 % 3 == 0",
       }) {
    const std::string text = condition;
    CAPTURE(text);
    CHECK(folds_to_true(text));
    CHECK_FALSE(folds_to_true("!(" + text + ")"));
  }
}

TEST_CASE("transcendental functions fold to the nearest float") {
  CHECK(folds_to_true("floatBitsToUint(acos(-1.0)) == 0x40490FDBu"));
  CHECK(folds_to_true("floatBitsToUint(exp(1.0)) == 0x402DF854u"));
  CHECK(folds_to_true("isinf(exp(100.0))"));
}

TEST_CASE("random unsigned arithmetic folds as C++ computes it") {
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    std::uint32_t value = random();
    std::string text = fmt::format("{}u", value);
    for (int step = 0; step < 6; ++step) {
      const std::uint32_t other = random() >> random() % 32 | 1;
      const std::pair<const char*, std::uint32_t> choices[] = {
          {"+", value + other}, {"-", value - other}, {"*", value * other}, {"/", value / other},
          {"%", value % other}, {"^", value ^ other}, {"|", value | other},
      };
      const auto [op, result] = choices[random() % std::size(choices)];
      text = fmt::format("({} {} {}u)", text, op, other);
      value = result;
    }
    CAPTURE(text);
    CHECK(folds_to_true(fmt::format("{} == {}u", text, value)));
  }
}

}  // namespace
}  // namespace esslc::test
