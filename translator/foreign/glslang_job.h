#pragma once

// What passes between the translator and glslang, which is behind the bridge.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/options.h>
#include <esslc/reflection.h>

#include "translator/bridge.h"
#include "translator/link/generated_names.h"

namespace esslc::foreign {

inline constexpr std::string_view draw_block_name = "esslc_DrawParameters";
inline constexpr std::string_view push_constant_layout =
    "push_constant";  // as UniformBlock::layout

enum class Api : std::uint8_t {
  opengl,
  vulkan,
  opengl_on_vulkan,  // Vulkan's rules, but loose uniforms gather in a block
};

// Whether a missing location or binding is filled in, or is an error as in strict Vulkan GLSL.
enum class Layouts : std::uint8_t { optional, required };

struct GlslangStage {
  Stage stage;
  std::string text;  // preprocessed
};

struct GlslangJob {
  std::vector<GlslangStage> stages;  // linked with each other
  Api api = Api::opengl;
  const Options& options;
  Layouts layouts = Layouts::optional;
  bool writes_output = false;  // SPIR-V, HLSL or MSL; not for Api::opengl, nor is the next
  bool reflects = false;
};

struct GlslangMessage {
  Severity severity = Severity::error;
  std::optional<std::size_t> stage;  // an index in the job's; none if it is about the program
  std::uint32_t line = 0;            // 0 if it is about the whole stage
  std::string text;
};

struct GlslangResult {
  std::vector<GlslangMessage> messages;  // a stage has at most one error
  bool is_valid = false;                 // it parsed and linked
  bool ok = true;                        // and all that was asked for could be made
  std::vector<CrossCompiled> outputs;    // by stage; SPIR-V is bytes here
  std::optional<Reflection> reflection;  // missing if it would be too large
};

}  // namespace esslc::foreign
