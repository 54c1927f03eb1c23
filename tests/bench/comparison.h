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

// Two registered benchmarks, whose times the summary sets side by side.
struct Comparison {
  std::string title;
  std::string measured;
  std::string reference;
  std::size_t shader_count = 0;  // 0 if there was nothing that could be measured
  std::size_t bytes = 0;
  double memory_ratio = 0;
};

// esslc against glslang for each kind of work, and the C API against the C++ one.
std::vector<Comparison> register_speed(const std::vector<Shader>& found);

// Generated shaders against the same at ten times the size.
std::vector<Comparison> register_scaling();

}  // namespace esslc::bench
