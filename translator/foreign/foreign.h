#pragma once

// GLSL other than ESSL 1.00 and 3.00. Our preprocessor runs, tokens are replaced here, and glslang,
// behind the bridge, checks and compiles.

#include <span>

#include <esslc/options.h>
#include <esslc/result.h>

#include "translator/base/diagnostics.h"
#include "translator/preprocess/text_options.h"

namespace esslc {

class Bridge;
class Preprocessor;

namespace foreign {

struct Job {
  const Bridge* bridge;  // null is an error
  Preprocessor& preprocessor;
  const Options& options;
  bool writes_output = false;
  Diagnostics* link_diagnostics = nullptr;  // for a program
  Reflection* reflection = nullptr;
};

struct StageJob {
  const Source* source;
  Diagnostics* diagnostics;
  Result* result;  // gets its stage, version, includes and output
};

// Takes one stage, or a vertex and then a fragment shader. If any has errors, none gets output.
void compile(const Job& job, std::span<const StageJob> stages);

// The macros that glslang predefines. The result refers to `options`.
ForeignMacros predefined_macros(const Bridge* bridge, const Options& options);

}  // namespace foreign
}  // namespace esslc
