#pragma once

#include <cstdint>
#include <vector>

#include <esslc/enums.h>

#include "translator/bridge/instructions.h"

namespace esslc {

// SPIRV-Cross learns some things only as it writes, and then writes the whole module again. These
// are the usual ones, found beforehand. What is missed here costs only that second pass.
struct CrossForecast {
  struct WrittenParameter {
    std::uint32_t function;
    std::uint32_t index;
    bool is_read;
  };

  // The types in an OpImageQuerySizeLod, for which HLSL needs a function.
  struct SizeQuery {
    std::uint32_t result;
    std::uint32_t image;
    std::uint32_t level;
  };

  std::vector<std::uint32_t> temporaries;  // values that have a name, or are read more than once
  std::vector<WrittenParameter> written_parameters;
  std::vector<SizeQuery> size_queries;
  bool has_array_value = false;  // for which MSL needs a template
};

CrossForecast forecast(SpirvWords module, Target target);

}  // namespace esslc
