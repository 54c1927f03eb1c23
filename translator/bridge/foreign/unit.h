#pragma once

#include <optional>
#include <utility>

#include "translator/bridge/foreign/foreign.h"
#include "translator/bridge/foreign/sizes.h"

namespace esslc::foreign {

// Preprocesses a stage, and reports tokens that glslang must not see. Gives nothing after an error.
std::optional<Shader> preprocess(const Job& job, const StageJob& stage,
                                 const ForeignMacros& macros);

// One stage of a program.
struct Unit {
  Unit(std::size_t place, Diagnostics& own_diagnostics, Shader source)
      : index(place), diagnostics(own_diagnostics), shader(std::move(source)) {}

  // Reports declarations that glslang must not parse.
  void check_declarations(const std::optional<Limits>& limits, bool makes_spirv) const;
  // Reports those that it must not compile, once it has filled in `lengths`.
  void check_with_known_lengths(bool makes_spirv) const;

  std::size_t index;  // in the job
  Diagnostics& diagnostics;
  Shader shader;
  Declarations declarations{shader};
  ComputedLengths lengths = find_computed_lengths(declarations);
};

}  // namespace esslc::foreign
