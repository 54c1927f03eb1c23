#pragma once

#include <span>
#include <string_view>

#include <esslc/limits.h>

#include "builtins/language/availability.h"
#include "builtins/language/builtin.h"
#include "builtins/language/keywords.h"
#include "builtins/language/types.h"

namespace esslc {

enum class Access : std::uint8_t {
  constant,
  uniform,
  in,
  out,
  varying,  // out of the vertex stage, into the fragment stage
};

struct VariableRow {
  std::string_view name;
  Availability availability;
  BuiltinVariable builtin;
  Access access;
  Precision precision;
  Type type;
  int Limits::* limit = nullptr;  // a constant's value, or an array's length
  std::uint32_t factor = 1;  // a constant is its limit times this, or just this if it has no limit
};

// gl_MaxLights, gl_MaxTextureCoords and their like.
inline constexpr std::uint32_t fixed_function_count = 8;

// Rows of one name stand together.
std::span<const VariableRow> variable_rows();

// The fields of a built-in struct: "vec4 color float density ".
std::string_view fields_of(BuiltinStruct which);

}  // namespace esslc
