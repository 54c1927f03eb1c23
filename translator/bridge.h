#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <esslc/enums.h>

#include "translator/front/preprocess/text_options.h"
#include "translator/target/dialect.h"
#include "translator/target/target.h"

namespace esslc {

class Diagnostics;
class Preprocessor;
class Sources;
struct Options;
struct Reflection;
struct Result;
struct Source;

// HLSL or MSL text, or why there is none.
struct CrossCompiled {
  std::string text;
  std::string error;
};

// GLSL that our own front end does not take, which glslang checks and compiles.
namespace foreign {

struct Job {
  Preprocessor& preprocessor;
  const Sources& sources;
  const Options& options;
  bool writes_output = false;
  Diagnostics* link_diagnostics = nullptr;  // for a program
  Reflection* reflection = nullptr;
};

// Whether the bridge can write such a shader in a later version, by changing its #version line.
constexpr bool can_raise(Dialect source, Dialect output) {
  return !source.is_es && !output.is_es && source.version >= 130 && source.version <= 330 &&
         source.version < output.version;
}

struct StageJob {
  const Source* source;
  Diagnostics* diagnostics;
  Result* result;  // gets its stage, version, includes and output
};

}  // namespace foreign

// How the translator, which needs only fmt, reaches glslang and SPIRV-Cross. It has no state, and
// may be in another shared library, so no exception but std::bad_alloc leaves it.
class Bridge {
 public:
  // Takes what our own writer made for `target`: each binding is a slot already, and coordinates
  // need no correction.
  virtual CrossCompiled cross_compile(std::span<const std::uint32_t> spirv,
                                      Target target) const = 0;

  // Takes one stage, or those of a program in any order. If any has errors, none gets output. It
  // may start the diagnostics afresh.
  virtual void compile_foreign(const foreign::Job& job,
                               std::span<const foreign::StageJob> stages) const = 0;
  // The macros that glslang predefines.
  virtual ForeignMacros foreign_macros(Api api, Target target) const = 0;

 protected:
  constexpr Bridge() = default;
  ~Bridge() = default;
};

}  // namespace esslc
