#include "builtins/draw/state_checks.h"

#include <algorithm>
#include <cinttypes>
#include <limits>
#include <utility>

#include "builtins/draw/array_layout.h"
#include "builtins/draw/refusal.h"

namespace esslc::draw {
namespace {

constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();

// Systems keep the first 64 KiB of addresses unused. A smaller pointer is null, or the offset that
// an array keeps when its buffer is deleted.
constexpr std::uintptr_t least_address = 0x10000;

void check_framebuffer(const Driver& driver) {
  if (!driver.check_framebuffer_status) return;
  const gl::Enum status = driver.check_framebuffer_status(gl::framebuffer);
  if (status != gl::framebuffer_complete) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "the framebuffer is not complete: its status is 0x%04X",
           status);
  }
}

}  // namespace

void StateChecks::check(const Job& job) {
  check_framebuffer(driver_);
  if (job.batch.is_indexed() && driver_.is_locked_by_mapping(gl::element_array_buffer)) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "the element buffer is mapped");
  }
  find_arrays(job.program);
  if (is_strict_ && is_webgl1_ && job.batch.lists != Lists::plain) check_divisors(job.program);
  if (arrays_.empty()) return;
  check_vertices(job);
  check_instances(job);
}

// Leaves out the draw ID's location, where every path replaces the host's array.
void StateChecks::find_arrays(const Program& program) {
  arrays_.clear();
  for (gl::Uint i = 0; i < driver_.attribute_count; ++i) {
    if (std::cmp_equal(i, program.attribute)) continue;
    if (!driver_.attribute_state(i, gl::vertex_attrib_array_enabled)) continue;
    const gl::Uint divisor = driver_.vertex_attrib_divisor
                                 ? driver_.attribute_state(i, gl::vertex_attrib_array_divisor)
                                 : 0;
    arrays_.push_back({i, divisor, length_of_array(i)});
  }
}

std::int64_t StateChecks::length_of_array(gl::Uint location) const {
  const gl::Uint buffer = driver_.attribute_state(location, gl::vertex_attrib_array_buffer_binding);
  if (buffer == 0) {
    check_host_array(location);
    return unbounded;
  }
  // A deleted buffer lives on in a vertex array that was not bound then, but cannot be asked.
  if (!driver_.is_buffer(buffer)) {
    if (!is_strict_) return unbounded;
    refuse(ESSLC_DRAW_INVALID_OPERATION, "the buffer of attribute %u is deleted", location);
  }
  const ScopedBuffer bound(driver_, gl::array_buffer, gl::array_buffer_binding, buffer);
  if (driver_.is_locked_by_mapping(gl::array_buffer)) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "the buffer of attribute %u is mapped", location);
  }
  const ArrayLayout layout(driver_, location);
  const std::int64_t after_first =
      driver_.bound_buffer_size(gl::array_buffer) - layout.offset - layout.item_size;
  if (after_first < 0) return 0;
  return layout.stride ? after_first / layout.stride + 1 : unbounded;
}

// GL has arrays in the host's memory only in the default vertex array, and WebGL not at all.
void StateChecks::check_host_array(gl::Uint location) const {
  void* pointer = nullptr;
  driver_.get_vertex_attrib_pointer(location, gl::vertex_attrib_array_pointer, &pointer);
  if (is_strict_ || driver_.bound_vertex_array() != 0 ||
      reinterpret_cast<std::uintptr_t>(pointer) < least_address) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "attribute %u is enabled, and has no buffer", location);
  }
}

void StateChecks::check_divisors(const Program& program) const {
  const auto is_read_for_each_vertex = [&](const Array& array) {
    return array.divisor == 0 && reads_attribute(driver_, program.id, array.location);
  };
  if (std::ranges::none_of(arrays_, is_read_for_each_vertex)) {
    refuse(ESSLC_DRAW_INVALID_OPERATION,
           "WebGL 1 needs the program to read an enabled attribute whose divisor is 0");
  }
}

template <typename EndOf>
void StateChecks::check_ends(const Job& job, gl::Uint divisor, const EndOf& end_of) const {
  const std::int64_t end = job.batch.greatest(end_of);
  for (const Array& array : arrays_) {
    if (array.divisor != divisor || end <= array.length) continue;
    if (!reads_attribute(driver_, job.program.id, array.location)) continue;
    const gl::Int draw = job.batch.first_above(array.length, end_of);
    refuse(ESSLC_DRAW_INVALID_OPERATION,
           "draw %d: its %s read item %" PRId64 " of attribute %u, whose buffer holds %" PRId64,
           draw, divisor == 0 ? "vertices" : "instances", std::int64_t{end_of(draw)} - 1,
           array.location, array.length);
  }
}

void StateChecks::check_vertices(const Job& job) {
  const Batch& batch = job.batch;
  if (!batch.is_indexed()) {
    return check_ends(job, 0, [&](gl::Int i) { return batch.vertex_end(i); });
  }
  if (!is_strict_) {
    // Whatever the indices are, none is below 0.
    return check_ends(job, 0, [&](gl::Int i) {
      return static_cast<gl::Uint>(std::max(batch.base_vertex(i), 0)) + 1;
    });
  }
  indices_.read(batch);
  check_ends(job, 0, [&](gl::Int i) -> std::int64_t {
    const auto [least, greatest] = indices_.range(batch, i, job.restarts);
    if (greatest < least) return 0;
    if (least + batch.base_vertex(i) < 0) {
      refuse(ESSLC_DRAW_INVALID_OPERATION, "draw %d: the base vertex makes an index negative", i);
    }
    return greatest + batch.base_vertex(i) + 1;
  });
}

void StateChecks::check_instances(const Job& job) const {
  const Batch& batch = job.batch;
  for (const Array& array : arrays_) {
    // The first array with a divisor stands for all that have it.
    const gl::Uint divisor = array.divisor;
    if (divisor == 0 || &*std::ranges::find(arrays_, divisor, &Array::divisor) != &array) continue;
    check_ends(job, divisor, [&](gl::Int i) {
      const auto last_instance = static_cast<gl::Uint>(batch.instance_count(i) - 1);
      return std::int64_t{batch.base_instance(i)} + last_instance / divisor + 1;
    });
  }
}

}  // namespace esslc::draw
