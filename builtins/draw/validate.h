// The checks that every call gets. They refuse, and change nothing.
#pragma once

#include <optional>

#include <esslc/draw.h>

#include "builtins/draw/batch.h"
#include "builtins/draw/driver.h"

namespace esslc::draw {

// A draw call's arguments, as they came.
struct Call {
  gl::Enum mode;
  std::optional<gl::Enum> index_type;
  gl::Int draw_count;
  esslc_draw_ints starts;
  esslc_draw_ints counts;
  std::optional<esslc_draw_ints> instance_counts;
  std::optional<esslc_draw_ints> base_vertices;
  std::optional<esslc_draw_uints> base_instances;
};

// Without one, a core profile refuses every call on vertex arrays.
void check_vertex_array_is_bound(const Driver& driver);

// Checks the arguments, the features that they need, and the element buffer.
Batch validate(const Driver& driver, const Call& call);

}  // namespace esslc::draw
