#pragma once

#include <span>
#include <string_view>

#include <esslc/limits.h>

#include "builtins/language/availability.h"
#include "builtins/language/builtin.h"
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
};

// Rows of one name stand together.
std::span<const VariableRow> variable_rows();

}  // namespace esslc
