#pragma once

#include <string>
#include <vector>

#include <esslc/enums.h>

namespace esslc::bench {

struct Shader {
  std::string name;
  std::string text;
  Stage stage;
};

// A stage on its own, or a vertex and then a fragment shader.
using Input = std::vector<Shader>;

// The vertex and fragment shaders below the folders, in the order of their names.
std::vector<Shader> read_shaders(const std::vector<std::string>& folders);

std::vector<Input> each_alone(const std::vector<Shader>& shaders);
std::vector<Input> paired_by_stem(const std::vector<Shader>& shaders);

}  // namespace esslc::bench
