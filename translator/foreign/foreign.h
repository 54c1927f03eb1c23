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
  const Sources* sources = nullptr;  // for #line directives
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

// Takes one stage, or those of a program in any order. If any has errors, none gets output. It may
// start the diagnostics afresh.
void compile(const Job& job, std::span<const StageJob> stages);

// The macros that glslang predefines.
ForeignMacros predefined_macros(const Bridge* bridge, Api api, Target target);
inline ForeignMacros predefined_macros(const Bridge* bridge, const Options& options) {
  return predefined_macros(bridge, options.api, options.target);
}

}  // namespace foreign
}  // namespace esslc
