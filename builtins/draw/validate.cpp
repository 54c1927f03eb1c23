#include "builtins/draw/validate.h"

#include <cinttypes>
#include <functional>
#include <limits>
#include <numeric>

#include "builtins/draw/refusal.h"

namespace esslc::draw {
namespace {

void check_enums(const Call& call) {
  // The seven modes are 0 to 6.
  if (call.mode > gl::triangle_fan) {
    refuse(ESSLC_DRAW_INVALID_ENUM, "mode 0x%04X is not one of POINTS to TRIANGLE_FAN", call.mode);
  }
  const gl::Enum type = call.index_type.value_or(gl::unsigned_byte);
  if (type != gl::unsigned_byte && type != gl::unsigned_short && type != gl::unsigned_int) {
    refuse(ESSLC_DRAW_INVALID_ENUM,
           "type 0x%04X is not UNSIGNED_BYTE, UNSIGNED_SHORT or UNSIGNED_INT", type);
  }
}

template <typename List>
auto first_item(const List& list, const char* name, gl::Int draw_count) {
  const std::size_t length = list.data ? list.length : 0;
  if (list.offset > length || length - list.offset < static_cast<std::size_t>(draw_count)) {
    refuse(ESSLC_DRAW_INVALID_OPERATION,
           "the list of %s has %zu items, too few for %d draws from offset %zu", name, length,
           draw_count, list.offset);
  }
  return list.data + list.offset;
}

Batch cut_lists(const Call& call) {
  const gl::Int size = call.draw_count;
  if (size < 0) refuse(ESSLC_DRAW_INVALID_VALUE, "the draw count, %d, is negative", size);
  Batch batch{.mode = call.mode, .index_type = call.index_type.value_or(0), .size = size};
  batch.starts = first_item(call.starts, call.index_type ? "offsets" : "firsts", size);
  batch.counts = first_item(call.counts, "counts", size);
  if (call.instance_counts) {
    batch.lists = Lists::instanced;
    batch.instance_counts = first_item(*call.instance_counts, "instance counts", size);
  }
  if (call.base_vertices) {
    batch.base_vertices = first_item(*call.base_vertices, "base vertices", size);
  }
  if (call.base_instances) {
    batch.lists = Lists::based;
    batch.base_instances = first_item(*call.base_instances, "base instances", size);
  }
  return batch;
}

void check_not_negative(const gl::Int* items, gl::Int size, const char* name) {
  // One pass over the sign bits vectorises, and a search does not.
  if (!items || std::accumulate(items, items + size, 0, std::bit_or()) >= 0) return;
  for (gl::Int i = 0; i < size; ++i) {
    if (items[i] < 0) {
      refuse(ESSLC_DRAW_INVALID_VALUE, "draw %d: the %s, %d, is negative", i, name, items[i]);
    }
  }
}

void check_features(const Driver& driver, const Batch& batch) {
  if (batch.lists == Lists::instanced) {
    require_feature(driver.has_instancing(), "instanced draws");
  }
  if (batch.lists == Lists::based) {
    require_feature(driver.has_base_instances(), "draws with a base instance");
  }
  if (batch.index_type == gl::unsigned_int) {
    require_feature(driver.has_uint_indices, "UNSIGNED_INT indices");
  }
}

void check_vertex_ranges(const Batch& batch) {
  for (gl::Int i = 0; i < batch.size; ++i) {
    if (batch.counts[i] - 1 > std::numeric_limits<gl::Int>::max() - batch.starts[i]) {
      refuse(ESSLC_DRAW_INVALID_OPERATION, "draw %d: %d vertices from %d overflow 32 bits", i,
             batch.counts[i], batch.starts[i]);
    }
  }
}

void check_index_ranges(const Driver& driver, const Batch& batch) {
  if (driver.integer(gl::element_array_buffer_binding) == 0) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "no element buffer is bound");
  }
  const std::int64_t buffer_size = driver.bound_buffer_size(gl::element_array_buffer);
  const gl::Int index_size = batch.index_size();
  for (gl::Int i = 0; i < batch.size; ++i) {
    if ((batch.starts[i] & (index_size - 1)) != 0) {
      refuse(ESSLC_DRAW_INVALID_OPERATION,
             "draw %d: the offset, %d, is not a multiple of the index size, %d", i, batch.starts[i],
             index_size);
    }
    if (batch.index_end(i) > buffer_size && batch.counts[i] != 0) {
      refuse(ESSLC_DRAW_INVALID_OPERATION,
             "draw %d: the indices end at byte %" PRId64 ", and the element buffer at %" PRId64, i,
             batch.index_end(i), buffer_size);
    }
  }
}

}  // namespace

void check_vertex_array_is_bound(const Driver& driver) {
  if (driver.is_core_profile && driver.bound_vertex_array() == 0) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "no vertex array object is bound");
  }
}

Batch validate(const Driver& driver, const Call& call) {
  check_enums(call);
  const Batch batch = cut_lists(call);
  check_not_negative(batch.starts, batch.size, batch.is_indexed() ? "offset" : "first vertex");
  check_not_negative(batch.counts, batch.size, "count");
  check_not_negative(batch.instance_counts, batch.size, "instance count");
  check_features(driver, batch);
  if (batch.size != 0) check_vertex_array_is_bound(driver);
  if (batch.is_indexed()) {
    check_index_ranges(driver, batch);
  } else {
    check_vertex_ranges(batch);
  }
  return batch;
}

}  // namespace esslc::draw
