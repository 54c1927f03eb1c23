#include "tests/bench/shaders.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

namespace esslc::bench {

std::vector<Shader> read_shaders(const std::vector<std::string>& folders) {
  std::vector<Shader> shaders;
  for (const std::string& folder : folders) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      const std::string path = entry.path().string();
      const std::optional<StageInName> named = stage_in_name(path);
      if (!named || named->stage > Stage::fragment || !entry.is_regular_file()) continue;
      std::ostringstream text;
      text << std::ifstream(path, std::ios::binary).rdbuf();
      shaders.push_back({path, text.str(), named->stage});
    }
  }
  std::ranges::sort(shaders, {}, &Shader::name);
  return shaders;
}

std::vector<Input> each_alone(const std::vector<Shader>& shaders) {
  std::vector<Input> inputs;
  inputs.reserve(shaders.size());
  for (const Shader& shader : shaders) inputs.push_back({shader});
  return inputs;
}

std::vector<Input> paired_by_stem(const std::vector<Shader>& shaders) {
  std::map<std::string_view, std::map<Stage, const Shader*>> by_stem;
  for (const Shader& shader : shaders) {
    if (const auto named = stage_in_name(shader.name)) by_stem[named->stem][shader.stage] = &shader;
  }
  std::vector<Input> programs;
  for (auto& [stem, stages] : by_stem) {
    if (stages.size() == 2) programs.push_back({*stages[Stage::vertex], *stages[Stage::fragment]});
  }
  return programs;
}

}  // namespace esslc::bench
