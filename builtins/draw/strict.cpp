#include "builtins/draw/strict.h"

#include <algorithm>
#include <cinttypes>
#include <cstring>
#include <limits>
#include <utility>

#include "builtins/draw/array_layout.h"
#include "builtins/draw/refusal.h"

namespace esslc::draw {
namespace {

constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();

gl::Int locations_taken(gl::Enum type) {
  switch (type) {
    case gl::float_mat2:
    case gl::float_mat2x3:
    case gl::float_mat2x4: return 2;
    case gl::float_mat3:
    case gl::float_mat3x2:
    case gl::float_mat3x4: return 3;
    case gl::float_mat4:
    case gl::float_mat4x2:
    case gl::float_mat4x3: return 4;
    default: return 1;
  }
}

// The least and the greatest index.
template <typename Index>
std::pair<std::int64_t, std::int64_t> scan(const std::byte* bytes, gl::Int count, bool restarts) {
  std::pair<std::int64_t, std::int64_t> range = {std::numeric_limits<gl::Uint>::max(), -1};
  for (gl::Int i = 0; i < count; ++i, bytes += sizeof(Index)) {
    Index index = 0;
    std::memcpy(&index, bytes, sizeof(Index));
    if (restarts && index == std::numeric_limits<Index>::max()) continue;
    range = {std::min<std::int64_t>(range.first, index),
             std::max<std::int64_t>(range.second, index)};
  }
  return range;
}

}  // namespace

void StrictChecks::check(const Job& job) {
  const Batch& batch = job.batch;
  check_buffers_are_bound(job.program);
  find_arrays(job.program);
  if (is_webgl1_ && batch.lists != Lists::plain) check_divisors();
  if (arrays_.empty()) return;
  if (batch.is_indexed()) read_indices(batch);
  for (gl::Int i = 0; i < batch.size; ++i) {
    if (!batch.is_empty(i)) check_ranges(job, i);
  }
}

void StrictChecks::check_buffers_are_bound(const Program& program) const {
  for (gl::Uint i = 0; i < driver_.attribute_count; ++i) {
    if (std::cmp_not_equal(i, program.attribute) &&
        driver_.attribute_state(i, gl::vertex_attrib_array_enabled) &&
        !driver_.attribute_state(i, gl::vertex_attrib_array_buffer_binding)) {
      refuse(ESSLC_DRAW_INVALID_OPERATION, "attribute %u is enabled, and has no buffer", i);
    }
  }
}

void StrictChecks::find_arrays(const Program& program) {
  arrays_.clear();
  const gl::Int input_count = driver_.program_state(program.id, gl::active_attributes);
  for (gl::Int i = 0; i < input_count; ++i) {
    const VertexInput input(driver_, program.id, i);
    const gl::Int first = driver_.get_attrib_location(program.id, input.name.data());
    if (first == absent || first == program.attribute) continue;
    const gl::Int end = first + input.array_size * locations_taken(input.type);
    for (gl::Int location = first; location < end; ++location) {
      if (driver_.attribute_state(location, gl::vertex_attrib_array_enabled)) {
        arrays_.push_back(describe_array(location));
      }
    }
  }
}

StrictChecks::Array StrictChecks::describe_array(gl::Uint location) const {
  const auto state = [&](gl::Enum name) { return driver_.attribute_state(location, name); };
  const ArrayLayout layout(driver_, location);
  const ScopedBuffer bound(driver_, gl::array_buffer, gl::array_buffer_binding,
                           state(gl::vertex_attrib_array_buffer_binding));
  const std::int64_t after_first =
      driver_.bound_buffer_size(gl::array_buffer) - layout.offset - layout.item_size;

  Array array{.location = location};
  if (driver_.vertex_attrib_divisor) array.divisor = state(gl::vertex_attrib_array_divisor);
  if (after_first >= 0) array.length = layout.stride ? after_first / layout.stride + 1 : unbounded;
  return array;
}

void StrictChecks::check_divisors() const {
  if (std::ranges::none_of(arrays_, [](const Array& array) { return array.divisor == 0; })) {
    refuse(ESSLC_DRAW_INVALID_OPERATION,
           "WebGL 1 needs the program to read an enabled attribute whose divisor is 0");
  }
}

void StrictChecks::read_indices(const Batch& batch) {
  std::int64_t end = 0;
  indices_begin_ = unbounded;
  for (gl::Int i = 0; i < batch.size; ++i) {
    if (batch.is_empty(i)) continue;
    indices_begin_ = std::min<std::int64_t>(indices_begin_, batch.starts[i]);
    end = std::max(end, batch.index_end(i));
  }
  if (end == 0) return;
  const auto begin = static_cast<gl::Size>(indices_begin_);
  const auto size = static_cast<gl::Size>(end - indices_begin_);
  indices_.resize(size);
  if (driver_.get_buffer_sub_data) {
    return driver_.get_buffer_sub_data(gl::element_array_buffer, begin, size, indices_.data());
  }
  require_feature(driver_.map_buffer_range && driver_.unmap_buffer,
                  "a way to read indices back, which `strict` needs");
  const void* mapped =
      driver_.map_buffer_range(gl::element_array_buffer, begin, size, gl::map_read_bit);
  if (!mapped) refuse(ESSLC_DRAW_INVALID_OPERATION, "the element buffer cannot be read back");
  std::memcpy(indices_.data(), mapped, size);
  driver_.unmap_buffer(gl::element_array_buffer);
}

StrictChecks::VertexRange StrictChecks::vertex_range(const Job& job, gl::Int draw) const {
  const Batch& batch = job.batch;
  const std::int64_t start = batch.starts[draw];
  if (!batch.is_indexed()) return {start, start + batch.counts[draw] - 1};
  const auto scan_indices = batch.index_size() == 1   ? scan<std::uint8_t>
                            : batch.index_size() == 2 ? scan<std::uint16_t>
                                                      : scan<std::uint32_t>;
  const auto [least, greatest] =
      scan_indices(indices_.data() + (start - indices_begin_), batch.counts[draw], job.restarts);
  return {least + batch.base_vertex(draw), greatest + batch.base_vertex(draw)};
}

void StrictChecks::check_ranges(const Job& job, gl::Int draw) const {
  const VertexRange vertices = vertex_range(job, draw);
  if (vertices.last < vertices.first) return;
  if (vertices.first < 0) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "draw %d: the base vertex makes an index negative", draw);
  }
  const std::int64_t last_instance = job.batch.instance_count(draw) - 1;
  for (const Array& array : arrays_) {
    const std::int64_t last = array.divisor == 0
                                  ? vertices.last
                                  : job.batch.base_instance(draw) + last_instance / array.divisor;
    if (last >= array.length) {
      refuse(ESSLC_DRAW_INVALID_OPERATION,
             "draw %d: its %s read item %" PRId64 " of attribute %u, whose buffer holds %" PRId64,
             draw, array.divisor == 0 ? "vertices" : "instances", last, array.location,
             array.length);
    }
  }
}

}  // namespace esslc::draw
