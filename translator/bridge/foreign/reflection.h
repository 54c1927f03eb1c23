#pragma once

#include <span>

#include <esslc/reflection.h>

#include "translator/bridge/foreign/draw_parameters.h"

namespace esslc::foreign {

// The bytes that the program's push constants take.
std::uint32_t push_constant_size(const link::Description& description);

// Of `layout(num_views = N)`, or 0.
std::uint32_t view_count(const Declarations& declarations);

// What glslang was given.
struct Program {
  std::span<const Rewrite> stages;
  std::span<const Reads> reads;
  Api api;
  const Options& options;
};

// Restores to the description of the SPIR-V what only the source tells, such as the user's own
// names and the draw parameters, and has the linker's builder list it.
Reflection reflect(GlslangResult& compiled, const Program& program, Diagnostics& diagnostics);

}  // namespace esslc::foreign
