// Prints the seconds that the library alone takes over the shaders in a folder, which is what
// command.sh holds the command against. With a count, it checks each that many times, as variants.

#include <algorithm>
#include <chrono>
#include <iostream>

#include <esslc/compiler.h>

#include "tests/bench/shaders.h"

namespace {

using esslc::bench::Shader;

double seconds_to_check(const std::vector<Shader>& shaders, int variants) {
  const auto start = std::chrono::steady_clock::now();
  esslc::Compiler compiler;
  esslc::Options options;
  for (int variant = 0; variant < variants; ++variant) {
    if (variants > 1) options.macros = {{"VARIANT", std::to_string(variant)}};
    for (const Shader& shader : shaders) compiler.check({shader.name, shader.text}, options);
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: esslc_library_time FOLDER [VARIANTS]");
  const std::vector<Shader> shaders = esslc::bench::read_shaders({argv[1]});
  const int variants = argc > 2 ? std::stoi(argv[2]) : 1;
  std::vector<double> times(10);
  std::ranges::generate(times, [&] { return seconds_to_check(shaders, variants); });
  std::cout << std::ranges::min(times) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
