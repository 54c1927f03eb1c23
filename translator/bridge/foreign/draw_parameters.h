#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/bridge/foreign/rewrite.h"
#include "translator/bridge/glslang/job.h"
#include "translator/target/draw_parameters.h"

namespace esslc::foreign {

// Where a vertex shader reads one draw parameter.
struct Reads {
  const DrawParameterRow* parameter;
  std::vector<std::size_t> tokens;
};

// Reports a read that neither the version nor an #extension line allows.
std::vector<Reads> find_reads(const Shader& shader, Diagnostics& diagnostics);

// `auto` leaves Vulkan GLSL its built-in values, where the target has them.
DrawIdMode draw_id_mode(const Options& options, Api api);

// Reports a task or a mesh shader that reads a draw ID which `mode` asks to replace.
void check_mesh_draw_id(const Shader& shader, DrawIdMode mode, Diagnostics& diagnostics);

// HLSL counts a draw's vertices and instances from 0, so the host supplies where they start.
struct Start {
  std::string_view counter;  // "gl_VertexID"
  std::string_view name;     // of the draw's constant that is added to it
};

std::vector<Start> starts_read_by(const Shader& shader, Target target);

struct DrawLowering {
  const Options& options;
  Semantics semantics;
  DrawIdMode mode;
  std::uint32_t push_constant_offset = 0;  // the first that the program's own leave free
  std::vector<Start> starts;
};

// Empty unless an OpenGL driver will compile the shader.
std::optional<Dialect> dialect_of(const Shader& shader, Semantics semantics);

// Replaces each read with the value that its source provides, and drops the #extension lines.
//
//   gl_Position = offsets[gl_DrawIDARB];   =>   uniform int esslc_DrawID;
//                                               gl_Position = offsets[esslc_DrawID];
//
// `reads` are the vertex shader's. A fragment shader that shares its push constants gains the same.
void lower_draw_parameters(std::span<Rewrite> stages, std::span<const Reads> reads,
                           const DrawLowering& lowering);

// Whether a user's name could be one that is generated, and so is renamed for every target.
bool may_clash(std::string_view name, const Options& options);

// What output calls the built-in value where its own name will not do: "esslc_NativeDrawID".
std::string native_name(const DrawParameterRow& parameter);

// Declares a Vulkan shader's input for the built-in value, in any version, and gives its name.
std::string declare_vulkan_builtin(Rewrite& rewrite, const DrawParameterRow& parameter);

}  // namespace esslc::foreign
