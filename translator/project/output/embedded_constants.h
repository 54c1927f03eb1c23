#pragma once

#include <string>
#include <vector>

#include <esslc/options.h>
#include <esslc/reflection.h>

namespace esslc::project {

struct EmbeddedConstant {
  std::string name;   // without the program's: "uniform_fog_offset"
  std::string value;  // a number or a string literal
};

// A program's reflection, for a C header.
std::vector<EmbeddedConstant> constants_of(const Reflection& reflection, const Options& options);

}  // namespace esslc::project
