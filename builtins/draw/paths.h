// The three ways to the driver. Each try_draw draws the whole batch if the picture will be right,
// and otherwise draws nothing and returns false. All leave GL's state as they found it.
#pragma once

#include <optional>
#include <vector>

#include "builtins/draw/batch.h"
#include "builtins/draw/driver.h"
#include "builtins/draw/programs.h"

namespace esslc::draw {

// A batch that has passed every check.
struct Job {
  const Batch& batch;
  const Program& program;
  bool restarts;  // it is indexed, and primitive restart is on

  // Only a loop can give a uniform another value in each draw.
  bool needs_base_uniforms() const {
    return batch.lists == Lists::based && program.has_base_uniforms();
  }
};

// A draw parameter's uniform, which may be absent. It is 0 outside a batch, so that any other draw
// call sees what WebGL promises.
class ScopedUniform {
 public:
  ScopedUniform(const Driver& driver, gl::Int location) : driver_(driver), location_(location) {
    if (location != absent) driver.uniform_1i(location, 0);  // the host's own loop may have set it
  }
  ~ScopedUniform() { set(0); }
  ScopedUniform(const ScopedUniform&) = delete;
  ScopedUniform& operator=(const ScopedUniform&) = delete;

  void set(gl::Int value) {
    if (location_ == absent || value == value_) return;
    driver_.uniform_1i(location_, value);
    value_ = value;
  }

 private:
  const Driver& driver_;
  gl::Int location_;
  gl::Int value_ = 0;
};

struct ScopedUniforms {
  ScopedUniforms(const Driver& driver, const Program& program)
      : draw_id(driver, program.uniform),
        base_vertex(driver, program.base_vertex_uniform),
        base_instance(driver, program.base_instance_uniform) {}

  ScopedUniform draw_id;
  ScopedUniform base_vertex;
  ScopedUniform base_instance;
};

// Single draws, each after setting the uniform or the attribute's current value.
class LoopPath {
 public:
  explicit LoopPath(const Driver& driver) : driver_(driver) {}
  bool try_draw(const Job& job) const;

 private:
  const Driver& driver_;
};

// glMultiDraw*, for programs that read the built-in or no draw ID at all.
class DirectPath {
 public:
  explicit DirectPath(const Driver& driver) : driver_(driver) {}
  bool try_draw(const Job& job);

 private:
  bool can_draw(const Job& job) const;
  void draw_part(const Batch& batch, gl::Int begin, gl::Int end) const;

  const Driver& driver_;
  std::vector<const void*> offsets_;
};

// glMultiDraw*Indirect. The attribute gets its value through each command's base instance.
class IndirectPath {
 public:
  explicit IndirectPath(const Driver& driver) : driver_(driver) {}

  bool try_draw(const Job& job);

  bool can_feed_attributes() const { return driver_.draw_arrays_based && driver_.binding_count; }

 private:
  bool can_draw(const Job& job) const;
  std::optional<gl::Uint> binding_for_ids(const Job& job) const;
  void reserve_ids(gl::Int count);
  void write_commands(const Job& job);
  void submit(const Batch& batch);

  const Driver& driver_;
  std::vector<gl::Uint> commands_;
  OwnBuffer command_buffer_{driver_};
  OwnBuffer id_buffer_{driver_};  // holds 0, 1, 2, ...
  gl::Int id_count_ = 0;
};

}  // namespace esslc::draw
