// What GL tells of a linked program's variables.
#pragma once

#include <array>
#include <string_view>

#include "builtins/draw/driver.h"

namespace esslc::draw {

inline constexpr gl::Int absent = -1;

// A vertex input or a uniform that the driver has kept.
struct ActiveVariable {
  static ActiveVariable input(const Driver& driver, gl::Uint program, gl::Uint index);
  static ActiveVariable uniform(const Driver& driver, gl::Uint program, gl::Uint index);

  std::string_view name() const { return c_name.data(); }
  bool is_built_in() const { return name().starts_with("gl_"); }
  bool is_scalar(gl::Enum scalar) const {
    return type == scalar && array_size == 1 && !name().ends_with(']');
  }

  gl::Enum type = 0;
  gl::Int array_size = 0;
  std::array<char, 1025> c_name;  // WebGL's longest
};

// Whether the active uniform `name` is a single int.
bool is_int_uniform(const Driver& driver, gl::Uint program, const char* name);

// Whether a vertex input takes its values from attribute `location`.
bool reads_attribute(const Driver& driver, gl::Uint program, gl::Uint location);

// Whether a shader that is still attached has the text `declaration`. Nothing else shows a variable
// that the driver has optimised away.
bool source_contains(const Driver& driver, gl::Uint program, std::string_view declaration);

}  // namespace esslc::draw
