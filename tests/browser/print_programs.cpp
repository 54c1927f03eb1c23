// Prints the property test's programs for tests/web/wgsl.test.js. Each is two fragment shaders with
// a zero byte after each: the source, and its form with every guarantee spelled out.

#include <cstdint>
#include <iostream>
#include <string>

#include "tests/property/generator.h"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: esslc_print_programs COUNT\n";
    return 2;
  }
  const unsigned long count = std::stoul(argv[1]);
  for (std::uint32_t seed = 0; seed < count; ++seed) {
    const esslc::test::Generated program = esslc::test::generate(
        {.seed = seed, .version = seed % 2 == 0 ? 100 : 300, .needs_guarantees = seed % 4 >= 2});
    std::cout << program.source << '\0' << program.spelled_out << '\0';
  }
}
