// Runs executable cases that lie outside the project. ESSLC_CORPUS names a folder of files called
// SET-runs.jsonl.xz, each line a program that must draw white for each of its sets of inputs.
// ESSLC_CORPUS_STEP=N takes every Nth, and ESSLC_CORPUS_TARGET=hlsl the stand-in for Direct3D.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <sstream>

#include "tests/support/skip.h"
#include "tests/vulkan/programs.h"
#include "tests/vulkan/vulkan_renderer.h"

namespace esslc::test {
namespace {

std::string setting(const char* name, const char* fallback) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : fallback;
}

std::string unpack(const std::string& set) {
  const std::string command = "xz -dc \"$ESSLC_CORPUS\"/" + set + "-runs.jsonl.xz";
  const std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  REQUIRE(pipe);
  std::string text;
  char chunk[1 << 16];
  while (const std::size_t size = std::fread(chunk, 1, sizeof chunk, pipe.get())) {
    text.append(chunk, size);
  }
  return text;
}

bool draws_white(const nlohmann::json& record, Target target) {
  const Options options{.profile = record["webgl"] == 1 ? Profile::webgl1 : Profile::webgl2,
                        .extensions = {Extensions::Choice::listed, record["extensions"]},
                        .target = target};
  const ProgramResult program = translate_program({record["vertex"], record["fragment"]}, options);
  const Scene quad{.size = 4,
                   .position_name = record["position"],
                   .positions = {{-1, -1, 0, 1},
                                 {1, -1, 0, 1},
                                 {-1, 1, 0, 1},
                                 {-1, 1, 0, 1},
                                 {1, -1, 0, 1},
                                 {1, 1, 0, 1}},
                   .draws = {{0, 6}}};
  VulkanRenderer renderer(program, target, quad, Validation::off);
  for (const nlohmann::json& run : record["runs"]) {
    Values values{.invents_others = false};
    for (const char* kind : {"attributes", "uniforms"}) {
      for (const auto& [name, input] : run[kind].items()) {
        values.given[name] = input["value"].get<std::vector<double>>();
      }
    }
    if (renderer.draw(values) != Picture(16, {255, 255, 255, 255})) return false;
  }
  return true;
}

TEST_CASE("the corpus draws white (needs corpus)") {
  if (std::getenv("ESSLC_CORPUS") == nullptr) {
    std::puts("skipped: ESSLC_CORPUS is not set");
    has_skipped = true;
    return;
  }
  const int step = std::stoi(setting("ESSLC_CORPUS_STEP", "1"));
  const Target target = setting("ESSLC_CORPUS_TARGET", "") == "hlsl" ? Target::hlsl : Target::spirv;
  for (const std::string set : {"edges", "khronos"}) {
    std::istringstream lines(unpack(set));
    int seen = 0;
    int tried = 0;
    int white = 0;
    for (std::string line; std::getline(lines, line);) {
      if (seen++ % step != 0) continue;
      const nlohmann::json record = nlohmann::json::parse(line);
      ++tried;
      try {
        if (!draws_white(record, target)) throw std::runtime_error("not white");
        ++white;
      } catch (const MissingFeature& missing) {
        if (skips_without(false, missing.what())) --tried;
      } catch (const std::runtime_error& error) {
        FAIL_CHECK(record["id"].get<std::string>(), ": ", std::string(error.what()));
      }
    }
    MESSAGE(set, ": ", white, " of ", tried);
    CHECK(seen > 0);
  }
}

}  // namespace
}  // namespace esslc::test
