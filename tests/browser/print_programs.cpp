// Prints the property test's fragment shaders for tests/web/wgsl.test.js, each before a zero byte.

#include <cstdint>
#include <iostream>
#include <string>

#include "tests/property/generator.h"
#include "tests/property/program_generator.h"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: esslc_print_programs SEEDS\n";
    return 2;
  }
  const unsigned long count = std::stoul(argv[1]);
  for (std::uint32_t seed = 0; seed < count; ++seed) {
    const int version = seed % 2 == 0 ? 100 : 300;
    std::cout << esslc::test::generate({seed, version, true}).source << '\0'
              << esslc::test::generate_program(seed, version) << '\0';
  }
}
