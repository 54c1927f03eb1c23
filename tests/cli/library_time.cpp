// Prints the seconds that the library alone takes over the shaders in a folder, which is what
// bench.sh holds the command against. With a count, it checks each that many times, as variants.

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <vector>

#include <esslc/compiler.h>

namespace {

std::vector<esslc::File> read_folder(const char* folder) {
  std::vector<esslc::File> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::ostringstream text;
    text << std::ifstream(entry.path()).rdbuf();
    files.push_back({entry.path().string(), text.str()});
  }
  return files;
}

double seconds_to_check(const std::vector<esslc::File>& files, int variants) {
  const auto start = std::chrono::steady_clock::now();
  esslc::Compiler compiler;
  esslc::Options options;
  for (int variant = 0; variant < variants; ++variant) {
    if (variants > 1) options.macros = {{"VARIANT", std::to_string(variant)}};
    for (const esslc::File& file : files) compiler.check({file.name, file.text}, options);
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: esslc_library_time FOLDER [VARIANTS]");
  const std::vector<esslc::File> files = read_folder(argv[1]);
  const int variants = argc > 2 ? std::stoi(argv[2]) : 1;
  std::vector<double> times(5);
  std::ranges::generate(times, [&] { return seconds_to_check(files, variants); });
  std::cout << std::ranges::min(times) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
