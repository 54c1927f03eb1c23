#pragma once

#include <algorithm>
#include <cstdint>

#include "builtins/draw/gl.h"

namespace esslc::draw {

// Which lists a call has beyond its starts and counts.
enum class Lists : std::uint8_t { plain, instanced, based };

// The draws of one call. Each list that it has holds `size` items; the others are null.
struct Batch {
  gl::Enum mode = 0;
  gl::Enum index_type = 0;  // 0 in a draw of arrays
  Lists lists = Lists::plain;
  gl::Int size = 0;
  const gl::Int* starts = nullptr;  // first vertices, or byte offsets of indices
  const gl::Int* counts = nullptr;
  const gl::Int* instance_counts = nullptr;
  const gl::Int* base_vertices = nullptr;
  const gl::Uint* base_instances = nullptr;

  bool is_indexed() const { return index_type != 0; }
  gl::Int index_size() const {
    return index_type == gl::unsigned_byte ? 1 : index_type == gl::unsigned_short ? 2 : 4;
  }
  gl::Uint restart_index() const { return 0xFFFFFFFF >> (32 - 8 * index_size()); }

  gl::Int instance_count(gl::Int i) const { return instance_counts ? instance_counts[i] : 1; }
  gl::Int base_vertex(gl::Int i) const { return base_vertices ? base_vertices[i] : 0; }
  gl::Uint base_instance(gl::Int i) const { return base_instances ? base_instances[i] : 0; }
  bool is_empty(gl::Int i) const { return counts[i] == 0 || instance_count(i) == 0; }

  // Where the indices of draw `i` end, in bytes.
  std::int64_t index_end(gl::Int i) const {
    return starts[i] + std::int64_t{counts[i]} * index_size();
  }
  // One more than the last vertex of draw `i`, in a draw of arrays.
  gl::Uint vertex_end(gl::Int i) const {
    return static_cast<gl::Uint>(starts[i]) + static_cast<gl::Uint>(counts[i]);
  }

  // The greatest `measure(i)` of the draws that are not empty, or 0.
  template <typename Measure>
  auto greatest(const Measure& measure) const {
    decltype(measure(0)) result = 0;
    for (gl::Int i = 0; i < size; ++i) {
      if (!is_empty(i)) result = std::max(result, measure(i));
    }
    return result;
  }

  // The first of those draws whose `measure(i)` is above `limit`. There must be one.
  template <typename Measure>
  gl::Int first_above(std::int64_t limit, const Measure& measure) const {
    gl::Int i = 0;
    while (is_empty(i) || measure(i) <= limit) ++i;
    return i;
  }
};

}  // namespace esslc::draw
