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
  std::int64_t bound_buffer_size(gl::Enum target) const;

  bool has_restart() const { return has_fixed_restart || primitive_restart_index; }

  bool is_es = false;
  int version = 0;  // 33 for 3.3
  gl::Uint attribute_count = 0;
  gl::Uint binding_count = 0;  // 0 without separate vertex buffer bindings

  bool has_draw_id = false;  // its shading language has the built-in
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
