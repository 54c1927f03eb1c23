// The shaders of the draw tests. Each draw lands in the cell of a grid that its gl_DrawID picks,
// and takes its colour from that ID, its instance's data, and its base vertex and base instance.
#pragma once

#include <cstdint>
#include <string>

#include <esslc/options.h>
#include <esslc/reflection.h>

namespace esslc::test {

enum class Shader : std::uint8_t {
  essl100,
  essl300,
  with_bases,  // ESSL 3.00 that also reads gl_BaseVertex and gl_BaseInstance
  without_id,  // ESSL 1.00 that takes every draw for the first
};

struct Sources {
  std::string vertex;
  std::string fragment;
  Reflection reflection;
};

// As a WebGL page would have it.
Sources original_sources(Shader shader);

// Throws std::runtime_error, with the diagnostics, if the translator refuses.
Sources translated_sources(Shader shader, Target target, DrawIdMode mode,
                           const std::string& name = Options().draw_id_name);

// Written for `target` without the translator. It reads `uniform ivec3 own`: the draw ID, the base
// vertex and the base instance.
Sources reference_sources(Target target);

bool holds_essl300(Target target);

}  // namespace esslc::test
