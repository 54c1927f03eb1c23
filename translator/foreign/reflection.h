#pragma once

#include <span>

#include <esslc/reflection.h>

#include "translator/foreign/draw_parameters.h"

namespace esslc::foreign {

// The bytes that the program's push constants take.
std::uint32_t push_constant_size(const Reflection& reflection);

// Completes what the bridge found in the SPIR-V that was made of `stages`: the users' own names,
// the draw parameters and the pipeline's state. `api` is the one that the shaders were written for.
void complete(Reflection& reflection, std::span<const Rewrite> stages, std::span<const Reads> reads,
              Api api, const Options& options);

}  // namespace esslc::foreign
