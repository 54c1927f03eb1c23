#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>

#include "builtins/draw/array_layout.h"
#include "builtins/draw/paths.h"

namespace esslc::draw {
namespace {

// No draw has so many instances, so all of them read the item at their base instance.
constexpr gl::Uint never_advance = std::numeric_limits<gl::Int>::max();

// Both kinds of attribute get their own type, since few GPUs turn an int into a float by
// themselves.
struct Id {
  gl::Int as_int;
  float as_float;
};

// Points the draw ID's attribute at a buffer of IDs, through a binding that nothing uses.
class ScopedIdArray {
 public:
  ScopedIdArray(const Driver& driver, const Program& program, gl::Uint binding, gl::Uint ids)
      : driver_(driver),
        location_(program.attribute),
        binding_(binding),
        previous_format_(read_format()),
        previous_stride_(driver.binding_state(binding, gl::vertex_binding_stride)) {
    driver.bind_vertex_buffer(binding, ids, 0, sizeof(Id));
    driver.vertex_binding_divisor(binding, never_advance);
    const bool is_float = program.attribute_is_float;
    write_format(
        {.is_enabled = true,
         .is_integer = !is_float,
         .size = 1,
         .type = is_float ? gl::float_type : gl::int_type,
         .offset = static_cast<gl::Uint>(is_float ? offsetof(Id, as_float) : offsetof(Id, as_int)),
         .binding = binding});
  }
  ~ScopedIdArray() {
    write_format(previous_format_);
    driver_.vertex_binding_divisor(binding_, 0);
    driver_.bind_vertex_buffer(binding_, 0, 0, previous_stride_);
  }
  ScopedIdArray(const ScopedIdArray&) = delete;
  ScopedIdArray& operator=(const ScopedIdArray&) = delete;

 private:
  struct Format {
    bool is_enabled = false;
    bool is_integer = false;
    bool is_normalized = false;
    gl::Int size = 0;
    gl::Enum type = 0;
    gl::Uint offset = 0;
    gl::Uint binding = 0;
  };

  Format read_format() const {
    const auto state = [this](gl::Enum name) {
      return static_cast<gl::Uint>(driver_.attribute_state(location_, name));
    };
    return {.is_enabled = state(gl::vertex_attrib_array_enabled) != 0,
            .is_integer = state(gl::vertex_attrib_array_integer) != 0,
            .is_normalized = state(gl::vertex_attrib_array_normalized) != 0,
            .size = static_cast<gl::Int>(state(gl::vertex_attrib_array_size)),
            .type = state(gl::vertex_attrib_array_type),
            .offset = state(gl::vertex_attrib_relative_offset),
            .binding = state(gl::vertex_attrib_binding)};
  }

  void write_format(const Format& format) const {
    if (format.is_integer) {
      driver_.vertex_attrib_i_format(location_, format.size, format.type, format.offset);
    } else {
      driver_.vertex_attrib_format(location_, format.size, format.type, format.is_normalized,
                                   format.offset);
    }
    driver_.vertex_attrib_binding(location_, format.binding);
    (format.is_enabled ? driver_.enable_vertex_attrib_array
                       : driver_.disable_vertex_attrib_array)(location_);
  }

  const Driver& driver_;
  gl::Uint location_;
  gl::Uint binding_;
  Format previous_format_;
  gl::Int previous_stride_;
};

bool is_blank_binding(const Driver& driver, gl::Uint binding) {
  return driver.binding_state(binding, gl::vertex_binding_buffer) == 0 &&
         driver.binding_state(binding, gl::vertex_binding_offset) == 0 &&
         driver.binding_state(binding, gl::vertex_binding_divisor) == 0;
}

bool needs_conversion(const Driver& driver, gl::Uint attribute) {
  const ArrayLayout layout(driver, attribute);
  switch (layout.type) {
    case gl::fixed:
    case gl::double_type: return true;
    case gl::int_type:
    case gl::unsigned_int:
      if (driver.attribute_state(attribute, gl::vertex_attrib_array_integer) == 0) return true;
      [[fallthrough]];
    default: return !layout.is_aligned();
  }
}

bool base_vertices_differ(const Batch& batch) {
  if (!batch.base_vertices) return false;
  const gl::Int* end = batch.base_vertices + batch.size;
  return std::adjacent_find(batch.base_vertices, end, std::not_equal_to()) != end;
}

// Mesa makes single draws, all with gl_DrawID 0, of an indexed indirect call whose vertices it must
// convert. If the base vertices differ, it also does so for line loops and for arrays in the host's
// own memory.
bool loses_draw_id(const Driver& driver, const Batch& batch) {
  if (!driver.may_split_multi_draws || !batch.is_indexed()) return false;
  const bool bases_differ = base_vertices_differ(batch);
  if (bases_differ && batch.mode == gl::line_loop) return true;
  for (gl::Uint i = 0; i < driver.attribute_count; ++i) {
    if (!driver.attribute_state(i, gl::vertex_attrib_array_enabled)) continue;
    if (needs_conversion(driver, i)) return true;
    if (bases_differ && !driver.attribute_state(i, gl::vertex_attrib_array_buffer_binding)) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool IndirectPath::try_draw(const Job& job) {
  if (!can_draw(job)) return false;
  std::optional<ScopedIdArray> ids;
  if (job.program.attribute != absent) {
    const std::optional<gl::Uint> binding = binding_for_ids(job);
    if (!binding) return false;
    reserve_ids(job.batch.size);
    ids.emplace(driver_, job.program, *binding, id_buffer_.id());
  }
  write_commands(job);
  const ScopedUniforms uniforms(driver_, job.program);
  submit(job.batch);
  return true;
}

bool IndirectPath::can_draw(const Job& job) const {
  if (!driver_.multi_draw_arrays_indirect || !driver_.multi_draw_elements_indirect) return false;
  if (job.needs_base_uniforms()) return false;
  if (job.program.uniform != absent && !job.program.has_built_in) return false;
  if (job.program.has_built_in && loses_draw_id(driver_, job.batch)) return false;
  if (!driver_.is_es) return true;
  // ANGLE's built-ins are uniforms inside, which only its direct calls set. And ES forbids an
  // indirect draw from the default vertex array, or into transform feedback.
  const bool reads_angle_built_ins =
      job.program.has_built_in || (job.batch.lists == Lists::based && driver_.has_draw_id);
  return !reads_angle_built_ins && driver_.bound_vertex_array() != 0 &&
         driver_.integer(gl::transform_feedback_active) == 0;
}

// Nothing, if the base instance is not free to carry the ID: it also moves every instanced
// attribute of the host's.
std::optional<gl::Uint> IndirectPath::binding_for_ids(const Job& job) const {
  const auto location = static_cast<gl::Uint>(job.program.attribute);
  if (!can_feed_attributes() || job.batch.lists == Lists::based) return std::nullopt;
  if (job.program.has_base_instance_built_in) return std::nullopt;
  // There are two kinds of double array, and we could not tell which to put back.
  if (driver_.attribute_state(location, gl::vertex_attrib_array_type) == gl::double_type) {
    return std::nullopt;
  }
  std::bitset<64> used;
  for (gl::Uint i = 0; i < driver_.attribute_count; ++i) {
    if (i == location || !driver_.attribute_state(i, gl::vertex_attrib_array_enabled)) continue;
    if (driver_.attribute_state(i, gl::vertex_attrib_array_divisor) != 0) return std::nullopt;
    used.set(driver_.attribute_state(i, gl::vertex_attrib_binding) % used.size());
  }
  for (gl::Uint binding = driver_.binding_count; binding-- > 0;) {
    if (!used.test(binding % used.size()) && is_blank_binding(driver_, binding)) return binding;
  }
  return std::nullopt;
}

void IndirectPath::reserve_ids(gl::Int count) {
  if (count <= id_count_) return;
  std::vector<Id> ids(std::min<std::int64_t>(std::int64_t{count} * 2, never_advance));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    ids[i] = {static_cast<gl::Int>(i), static_cast<float>(i)};
  }
  const ScopedBuffer bound(driver_, gl::array_buffer, gl::array_buffer_binding, id_buffer_.id());
  driver_.buffer_data(gl::array_buffer, static_cast<gl::Size>(ids.size() * sizeof(Id)), ids.data(),
                      gl::static_draw);
  id_count_ = static_cast<gl::Int>(ids.size());
}

// A command is: count, instance count, first, base vertex (if indexed), base instance.
void IndirectPath::write_commands(const Job& job) {
  const Batch& batch = job.batch;
  const bool is_indexed = batch.is_indexed();
  const bool carries_ids = job.program.attribute != absent;
  const int start_shift = is_indexed ? batch.index_size() / 2 : 0;  // from bytes to indices
  commands_.resize(static_cast<std::size_t>(batch.size) * (is_indexed ? 5 : 4));
  gl::Uint* word = commands_.data();
  for (gl::Int i = 0; i < batch.size; ++i) {
    *word++ = batch.counts[i];
    *word++ = batch.instance_count(i);
    *word++ = batch.starts[i] >> start_shift;
    if (is_indexed) *word++ = batch.base_vertex(i);
    *word++ = carries_ids ? i : batch.base_instance(i);
  }
}

void IndirectPath::submit(const Batch& batch) {
  const ScopedBuffer bound(driver_, gl::draw_indirect_buffer, gl::draw_indirect_buffer_binding,
                           command_buffer_.id());
  // A new store each time, so that the upload need not wait for the last batch to be drawn.
  driver_.buffer_data(gl::draw_indirect_buffer,
                      static_cast<gl::Size>(commands_.size() * sizeof(gl::Uint)), commands_.data(),
                      gl::stream_draw);
  if (batch.is_indexed()) {
    driver_.multi_draw_elements_indirect(batch.mode, batch.index_type, nullptr, batch.size, 0);
  } else {
    driver_.multi_draw_arrays_indirect(batch.mode, nullptr, batch.size, 0);
  }
}

}  // namespace esslc::draw
