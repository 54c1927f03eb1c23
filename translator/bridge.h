#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <esslc/enums.h>

#include "translator/target/target.h"

namespace esslc {

namespace foreign {
struct GlslangJob;
struct GlslangResult;
}  // namespace foreign

constexpr bool is_glsl(Target target) { return row_of(target).is_glsl(); }
constexpr bool is_cross_compiled(Target target) { return row_of(target).is_cross_compiled(); }
constexpr std::string_view language_of(Target target) { return row_of(target).language; }

// HLSL or MSL text, or why there is none.
struct CrossCompiled {
  std::string text;
  std::string error;
};

// How the translator, which needs only fmt, reaches glslang and SPIRV-Cross. It has no state, and
// may be in another shared library, so it reports through its results and not through Diagnostics.
class Bridge {
 public:
  // What `cross_compile` calls a variable, a function or a member of this name.
  virtual std::string output_name(std::string_view name, Target target) const = 0;

  // Takes what our own writer made for `target`: each binding is a slot already, and coordinates
  // need no correction.
  virtual CrossCompiled cross_compile(std::span<const std::uint32_t> spirv,
                                      Target target) const = 0;

  // Only these two start glslang.
  virtual foreign::GlslangResult run_glslang(const foreign::GlslangJob& job) const = 0;
  virtual std::optional<int> glslang_macro(std::string_view name, std::string_view version_line,
                                           std::optional<Stage> stage, Api api) const = 0;

 protected:
  constexpr Bridge() = default;
  ~Bridge() = default;
};

}  // namespace esslc
