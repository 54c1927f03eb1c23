#pragma once

#include <string>
#include <vector>

#include "translator/ir/module.h"

namespace esslc::link {

// A sampler, or an array of samplers, within a variable.
struct SamplerPart {
  std::string path;  // what follows the variable's name: "[1].maps[0]"
  Type type;
  Precision precision = Precision::none;
};

// In the order of the fields and elements. footprint.h counts them without listing them.
std::vector<SamplerPart> samplers_in(const ir::Module& module, const ir::Variable& variable);

}  // namespace esslc::link
