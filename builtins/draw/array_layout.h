#pragma once

#include <cstdint>

#include "builtins/draw/driver.h"

namespace esslc::draw {

// How the host has laid out the array of one attribute. The sizes are in bytes.
struct ArrayLayout {
  ArrayLayout(const Driver& driver, gl::Uint location);

  // WebGL allows no other arrays, and desktop GL does.
  bool is_aligned() const { return offset % component_size == 0 && stride % component_size == 0; }

  gl::Enum type;
  gl::Int component_size;  // of a packed type, the size of all its components
  gl::Int item_size;
  std::int64_t offset = 0;  // of the first item in its buffer
  std::int64_t stride = 0;
};

}  // namespace esslc::draw
