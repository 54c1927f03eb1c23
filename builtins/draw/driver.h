#pragma once

#include <cstdint>

#include <esslc/draw.h>

#include "builtins/draw/gl.h"

namespace esslc::draw {

// One GL context: its functions, what it can do, and what it is known to get wrong.
struct Driver : gl::Functions {
  // Asks the current context. Refuses if there is none, or if it is too old.
  explicit Driver(esslc_draw_loader loader);

  gl::Int integer(gl::Enum name) const;
  gl::Int program_state(gl::Uint program, gl::Enum name) const;
  gl::Int attribute_state(gl::Uint index, gl::Enum name) const;
  gl::Int binding_state(gl::Uint index, gl::Enum name) const;
  gl::Int buffer_state(gl::Enum target, gl::Enum name) const;
  std::int64_t bound_buffer_size(gl::Enum target) const;
  // Whether the bound buffer is mapped, and not persistently: GL then refuses to read it.
  bool is_locked_by_mapping(gl::Enum target) const;
  gl::Uint bound_vertex_array() const;

  bool has_restart() const { return has_fixed_restart || primitive_restart_index; }
  bool has_instancing() const { return draw_arrays_instanced && draw_elements_instanced; }
  bool has_base_instances() const { return draw_arrays_based && draw_elements_based; }

  bool is_es = false;
  bool is_core_profile = false;  // it has no default vertex array
  int version = 0;               // 33 for 3.3
  gl::Uint attribute_count = 0;
  gl::Uint binding_count = 0;  // 0 without separate vertex buffer bindings

  bool has_draw_id = false;       // its shading language has the built-in
  bool may_hide_draw_id = false;  // and may leave it out of the list of a program's inputs
  bool has_vertex_arrays = false;
  bool has_buffer_mapping = false;
  bool has_buffer_storage = false;
  bool has_fixed_restart = false;
  bool has_uint_indices = false;
  bool attribute_0_is_vertex = false;  // as in old GL, where it has no current value

  bool is_mesa = false;
  bool is_zink = false;
  bool is_mesa_rasterizer = false;  // llvmpipe or softpipe, with nothing between
  // Mesa's shared layers cut multi-draws up, and gl_DrawID then starts again. Only Mesa's own
  // rasterizers are known to do without those layers.
  bool may_split_multi_draws = false;
};

// A buffer of the library's own, made when it is first needed.
class OwnBuffer {
 public:
  explicit OwnBuffer(const Driver& driver) : driver_(driver) {}
  ~OwnBuffer() {
    if (id_) driver_.delete_buffers(1, &id_);
  }
  OwnBuffer(const OwnBuffer&) = delete;
  OwnBuffer& operator=(const OwnBuffer&) = delete;

  gl::Uint id() {
    if (!id_) driver_.gen_buffers(1, &id_);
    return id_;
  }

 private:
  const Driver& driver_;
  gl::Uint id_ = 0;
};

// Binds a buffer while it lives.
class ScopedBuffer {
 public:
  ScopedBuffer(const Driver& driver, gl::Enum target, gl::Enum binding_name, gl::Uint buffer)
      : driver_(driver), target_(target), previous_(driver.integer(binding_name)) {
    driver.bind_buffer(target, buffer);
  }
  ~ScopedBuffer() { driver_.bind_buffer(target_, previous_); }
  ScopedBuffer(const ScopedBuffer&) = delete;
  ScopedBuffer& operator=(const ScopedBuffer&) = delete;

 private:
  const Driver& driver_;
  gl::Enum target_;
  gl::Uint previous_;
};

}  // namespace esslc::draw
