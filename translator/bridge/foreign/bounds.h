#pragma once

#include <optional>
#include <string>

#include "translator/bridge/foreign/declarations.h"

namespace esslc::foreign {

// A token at which the shader passes a limit.
struct Excess {
  std::size_t index;
  std::string what;
};

// Finds what would make glslang run out of stack, time or memory, as far as tokens tell.
std::optional<Excess> find_excess(const Shader& shader);

// glslang searches all of a module's constants for each one that it writes as SPIR-V.
std::optional<Excess> find_many_constants(const Declarations& declarations);

// Finds a string that is neither a format, as debugPrintfEXT takes, nor part of a `spirv_...`
// qualifier. glslang takes it for an operand like any other, and crashes.
std::optional<std::size_t> find_misplaced_string(const Shader& shader);

inline bool is_null_initialiser(const Shader& shader, std::size_t index) {
  return shader[index] == "{" && shader[shader.first_inside(index)] == "}";
}

// Finds a `{}` that initialises a constant, or a part of something. glslang crashes on those.
std::optional<std::size_t> find_misplaced_null(const Declarations& declarations);

}  // namespace esslc::foreign
