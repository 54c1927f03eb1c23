#pragma once

// What is asked of glslang, and what comes back. No header of its own is needed here.

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/options.h>
#include <esslc/reflection.h>

#include "translator/base/diagnostics.h"
#include "translator/bridge.h"
#include "translator/link/description.h"
#include "translator/link/generated_names.h"

namespace esslc::foreign {

inline constexpr std::string_view draw_block_name = "esslc_DrawParameters";
inline constexpr std::string_view push_constant_layout =
    "push_constant";  // as UniformBlock::layout

// The rules by which glslang reads a shader.
enum class Semantics : std::uint8_t {
  opengl,
  vulkan,
  opengl_on_vulkan,  // Vulkan's rules, but loose uniforms gather in a block
};

struct GlslangStage {
  Stage stage;
  std::string text;  // preprocessed
  // The resources that say `set = ...`. SPIR-V does not tell `set = 0` from nothing.
  std::set<std::string_view> names_with_set;
  // Orders names as the source first has them. Those that it lacks come last.
  std::function<std::size_t(std::string_view name)> place_of;
};

struct GlslangJob {
  std::vector<GlslangStage> stages;  // linked with each other, in the order of the pipeline
  Semantics semantics = Semantics::opengl;
  const Options& options;
  std::optional<Limits> limits;  // else glslang's own hold
  bool reads_past_errors = false;
  bool stops_at_warnings = false;  // of the parser, as if they were errors
  // These are made from SPIR-V, so they are not for Semantics::opengl.
  bool writes_output = false;  // SPIR-V, HLSL or MSL
  bool reflects = false;
  bool counts_resources = false;  // against `limits`
};

struct GlslangMessage {
  Severity severity = Severity::error;
  std::optional<std::size_t> stage;  // an index in the job's; none if it is about the program
  std::uint32_t line = 0;            // 0 if it is about the whole stage
  std::string text;
  std::string instruction;  // that the validator refuses, disassembled
};

// A diagnostic about the SPIR-V's resources.
struct Finding {
  const Rule* rule;
  std::size_t stage;    // an index in the job's
  std::string subject;  // the name to point at, if any
  std::array<std::string, 4> arguments;
  std::string_view help;
};

struct GlslangResult {
  std::vector<GlslangMessage> messages;  // a stage's end with its first error
  bool ok = true;                        // no message is an error
  std::vector<Finding> findings;
  std::vector<CrossCompiled> outputs;  // by stage; SPIR-V is bytes here
  // These two are for reflection. The modules are as glslang made them.
  link::Description description;
  std::vector<std::vector<std::uint32_t>> modules;
};

}  // namespace esslc::foreign
