#include <array>
#include <optional>

#include "builtins/draw/paths.h"

namespace esslc::draw {
namespace {

// Lends the draw ID's attribute a constant value, whatever array the host has left enabled there.
class ScopedConstantAttribute {
 public:
  ScopedConstantAttribute(const Driver& driver, const Program& program)
      : driver_(driver), location_(program.attribute), is_float_(program.attribute_is_float) {
    was_enabled_ = driver.attribute_state(location_, gl::vertex_attrib_array_enabled) != 0;
    if (was_enabled_) driver.disable_vertex_attrib_array(location_);
    if (location_ != 0 || !driver.attribute_0_is_vertex) {
      driver.get_vertex_attrib_f(location_, gl::current_vertex_attrib, previous_.data());
    }
  }
  ~ScopedConstantAttribute() {
    driver_.vertex_attrib_4f(location_, previous_[0], previous_[1], previous_[2], previous_[3]);
    if (was_enabled_) driver_.enable_vertex_attrib_array(location_);
  }
  ScopedConstantAttribute(const ScopedConstantAttribute&) = delete;
  ScopedConstantAttribute& operator=(const ScopedConstantAttribute&) = delete;

  void set(gl::Int value) const {
    if (is_float_) return driver_.vertex_attrib_4f(location_, static_cast<float>(value), 0, 0, 1);
    driver_.vertex_attrib_i4i(location_, value, 0, 0, 1);
  }

 private:
  const Driver& driver_;
  gl::Uint location_;
  bool is_float_;
  bool was_enabled_ = false;
  std::array<float, 4> previous_ = {0, 0, 0, 1};
};

void draw_arrays(const Driver& driver, const Batch& batch, gl::Int i) {
  const gl::Int first = batch.starts[i];
  const gl::Int count = batch.counts[i];
  switch (batch.lists) {
    case Lists::plain: return driver.draw_arrays(batch.mode, first, count);
    case Lists::instanced:
      return driver.draw_arrays_instanced(batch.mode, first, count, batch.instance_counts[i]);
    case Lists::based:
      return driver.draw_arrays_based(batch.mode, first, count, batch.instance_counts[i],
                                      batch.base_instances[i]);
  }
}

void draw_elements(const Driver& driver, const Batch& batch, gl::Int i) {
  const void* offset = gl::as_pointer(batch.starts[i]);
  const gl::Int count = batch.counts[i];
  switch (batch.lists) {
    case Lists::plain: return driver.draw_elements(batch.mode, count, batch.index_type, offset);
    case Lists::instanced:
      return driver.draw_elements_instanced(batch.mode, count, batch.index_type, offset,
                                            batch.instance_counts[i]);
    case Lists::based:
      return driver.draw_elements_based(batch.mode, count, batch.index_type, offset,
                                        batch.instance_counts[i], batch.base_vertices[i],
                                        batch.base_instances[i]);
  }
}

// A built-in alone is 0 in every single draw, which suits only the first.
bool lacks_a_way_to_set_ids(const Job& job) {
  if (!job.program.has_built_in || job.program.uniform != absent) return false;
  for (gl::Int i = 1; i < job.batch.size; ++i) {
    if (!job.batch.is_empty(i)) return true;
  }
  return false;
}

}  // namespace

bool LoopPath::try_draw(const Job& job) const {
  if (lacks_a_way_to_set_ids(job)) return false;
  const Batch& batch = job.batch;
  const Program& program = job.program;
  std::optional<ScopedConstantAttribute> attribute;
  if (program.attribute != absent) attribute.emplace(driver_, program);
  ScopedUniforms uniforms(driver_, program);

  for (gl::Int i = 0; i < batch.size; ++i) {
    if (batch.is_empty(i)) continue;
    if (attribute) attribute->set(i);
    uniforms.draw_id.set(i);
    uniforms.base_vertex.set(batch.base_vertex(i));
    uniforms.base_instance.set(static_cast<gl::Int>(batch.base_instance(i)));
    (batch.is_indexed() ? draw_elements : draw_arrays)(driver_, batch, i);
  }
  return true;
}

}  // namespace esslc::draw
