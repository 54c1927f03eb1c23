// The writer's own copy of SPIR-V's numbers agrees with SPIRV-Headers.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include <map>
#include <sstream>

#include "tests/support/snapshot.h"

namespace esslc::test {
namespace {

using Numbers = std::map<std::string, std::map<std::string, long>>;

Numbers official_numbers() {
  const auto read = [](const std::string& name) {
    return nlohmann::json::parse(read_file(ESSLC_SPIRV_GRAMMAR "/" + name));
  };
  Numbers numbers;
  const nlohmann::json core = read("spirv.json");
  for (const nlohmann::json& kind : core["spv"]["enum"]) {
    for (const auto& [name, value] : kind["Values"].items()) {
      const bool is_opcode = kind["Name"] == "Op";
      numbers[is_opcode ? "Opcode" : kind["Name"]][name.substr(is_opcode ? 2 : 0)] = value;
    }
  }
  const nlohmann::json extended = read("extinst.glsl.std.450.grammar.json");
  for (const nlohmann::json& instruction : extended["instructions"]) {
    numbers["GlslFunction"][instruction["opname"]] = instruction["opcode"];
  }
  return numbers;
}

TEST_CASE("each enumerator has the specification's value") {
  Numbers official = official_numbers();
  std::istringstream header(read_file(ESSLC_SOURCE_FOLDER "/translator/emit/spirv/enums.h"));
  std::string kind;
  std::string previous;
  int checked = 0;
  for (std::string word; header >> word; previous = word) {
    if (previous == "class") kind = word;
    if (word != "=") continue;
    long value = -1;
    header >> value;
    INFO(kind, "::", previous);
    REQUIRE(official[kind].contains(previous));
    CHECK(official[kind][previous] == value);
    ++checked;
  }
  CHECK(checked > 200);
}

}  // namespace
}  // namespace esslc::test
