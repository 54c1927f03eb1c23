// A short, repeatable run of the fuzz target, on the other tests' shaders with a few words changed.
// ESSLC_SEEDS=N tries more than the quick default.

#include <doctest/doctest.h>

#include <spirv-tools/libspirv.hpp>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <map>
#include <random>
#include <vector>

#include "tests/fuzz/input.h"
#include "tests/support/snapshot.h"

namespace esslc::test {
namespace {

// Each shader on its own, and each two of one name as a program.
std::vector<std::string> originals() {
  std::map<std::filesystem::path, std::string> shaders;
  for (const char* folder : {ESSLC_TESTS "/snapshot/cases", ESSLC_TESTS "/vulkan/shaders"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const std::filesystem::path suffix = entry.path().extension();
      if (suffix == ".vert" || suffix == ".frag") shaders[entry] = read_file(entry.path().string());
    }
  }
  std::vector<std::string> inputs;
  for (const auto& [path, text] : shaders) {
    inputs.push_back(text);
    const auto fragment = shaders.find(std::filesystem::path(path).replace_extension(".frag"));
    if (path.extension() == ".vert" && fragment != shaders.end()) {
      inputs.insert(inputs.end(), 3, text + stage_separator + fragment->second);
    }
  }
  return inputs;
}

bool is_in_word(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

// Words, and the single characters between them.
std::vector<std::string> pieces_of(const std::string& text) {
  std::vector<std::string> pieces;
  for (const char character : text) {
    if (pieces.empty() || !is_in_word(character) || !is_in_word(pieces.back().back())) {
      pieces.emplace_back();
    }
    pieces.back() += character;
  }
  return pieces;
}

std::string mutated(const std::string& original, std::mt19937& random) {
  std::vector<std::string> pieces = pieces_of(original);
  const auto any_piece = [&]() -> std::string& { return pieces[random() % pieces.size()]; };
  for (std::size_t edits = random() % 3; edits > 0; --edits) {
    const std::string replacement = random() % 4 == 0 ? " " : any_piece();
    any_piece() = replacement;
  }
  std::string text;
  for (const std::string& piece : pieces) text += piece;
  return text.append(random() % 256, ' ');  // the length picks the options
}

bool is_valid_spirv(const std::string& bytes) {
  std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return spvtools::SpirvTools(SPV_ENV_VULKAN_1_1).Validate(words);
}

TEST_CASE("changed shaders and programs are translated or refused, and nothing else") {
  const char* wanted = std::getenv("ESSLC_SEEDS");
  const unsigned long count = wanted == nullptr ? 2000 : std::stoul(wanted);
  const std::vector<std::string> inputs = originals();
  unsigned long translated[2] = {};  // shaders, then programs
  for (std::uint32_t seed = 0; seed < count; ++seed) {
    std::mt19937 random(seed);
    const std::string input = mutated(inputs[seed % inputs.size()], random);
    INFO("seed ", seed, ":\n", input);
    InputResult result{};
    REQUIRE_NOTHROW(result = run_input(input));
    if (!result.program.ok) continue;
    ++translated[result.program.stages.size() - 1];
    if (result.target != Target::spirv) continue;
    for (const Result& stage : result.program.stages) CHECK(is_valid_spirv(stage.output));
  }
  // A run that the parser always ended would test little.
  CHECK(translated[0] > count / 20);
  CHECK(translated[1] > count / 20);
}

}  // namespace
}  // namespace esslc::test
