#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/bench/shaders.h"

namespace esslc::bench {

// Two registered benchmarks, whose times the summary sets side by side.
struct Comparison {
  std::string title;
  std::string measured;
  std::string reference;
  std::size_t input_count = 0;  // 0 if there was nothing that could be measured
  std::size_t bytes = 0;
  double memory_ratio = 0;
  double goal = 0;  // the least ratio of speeds that is wanted, if there is one
};

// Whether --benchmark_filter asks for this one, so that it is worth setting up.
bool is_wanted(const std::string& name);
void register_timing(const std::string& name, std::function<void()> work);

// esslc against glslang for each kind of work, and the C API against the C++ one.
std::vector<Comparison> register_speed(const std::vector<Shader>& found);

// Many shaders that start alike, with a kept compiler and with a new one for each.
std::vector<Comparison> register_sharing();

// Generated shaders against the same at ten times the size.
std::vector<Comparison> register_scaling();

}  // namespace esslc::bench
