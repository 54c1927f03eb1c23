#include "translator/link/packing.h"

#include <doctest/doctest.h>

#include <random>
#include <vector>

namespace esslc::link {
namespace {

constexpr Type vec(unsigned rows, std::uint32_t length = 0) {
  return Type::vector(Base::floating, rows).array_of(length);
}

bool fits(const std::vector<Type>& varyings, int rows) { return !first_unpacked(varyings, rows); }

TEST_CASE("scalars fill the column beside vec3s") {
  CHECK(fits({vec(1, 5), vec(3, 8), vec(1, 3)}, 8));
  CHECK(first_unpacked(std::vector{vec(1), vec(3, 8), vec(1, 8)}, 8) == 0);
}

TEST_CASE("vec2s go in the right half once the rows run out") {
  CHECK(fits({vec(4, 2), vec(2, 6), vec(2, 4), vec(2, 2)}, 8));
  CHECK_FALSE(fits({vec(3, 2), vec(2, 6), vec(2, 6), vec(2)}, 8));
}

TEST_CASE("a long array goes before a short one only if they have one type") {
  CHECK(fits({vec(2, 8), vec(1, 3), vec(1, 3), vec(1, 5), vec(1, 5)}, 8));
  const Type ints = int_type.array_of(5);
  CHECK_FALSE(fits({vec(2, 8), vec(1, 3), vec(1, 3), ints, ints}, 8));
}

TEST_CASE("the fields of structs are not sorted") {
  const std::vector varyings = {vec(1), vec(3), vec(4)};
  CHECK_FALSE(first_unpacked(varyings, 2));
  CHECK(first_unpacked(varyings, 2, 2) == 2);
}

TEST_CASE("an array is never split") { CHECK_FALSE(fits({vec(1, 9)}, 8)); }

TEST_CASE("a mat2 takes whole rows, and a mat4x2 half of four") {
  CHECK_FALSE(fits({Type::matrix(2, 2).array_of(4), vec(1)}, 8));
  CHECK(fits({Type::matrix(4, 2).array_of(2), vec(2, 8)}, 8));
}

TEST_CASE("what has more components than the grid never fits, and single scalars fill it") {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::vector<Type> varyings;
    for (unsigned components = 0; components <= 4 * 8;
         components += varyings.back().rows() * varyings.back().length()) {
      varyings.push_back(vec(1 + random() % 4, 1 + random() % 4));
    }
    CHECK_FALSE(fits(varyings, 8));

    const auto wide = static_cast<std::uint32_t>(1 + random() % 8);
    const auto width = static_cast<unsigned>(2 + random() % 3);
    std::vector<Type> full(4 * 8 - wide * width, vec(1));
    full.push_back(vec(width, wide));
    CHECK(fits(full, 8));
  }
}

}  // namespace
}  // namespace esslc::link
