// Where a program takes its draw parameters from.
//
// GL does not say when a program is relinked, or when its name is given to another. So no location
// outlives a batch, and a registration holds only while the program still has the same inputs.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <unordered_map>

#include <esslc/draw.h>

#include "builtins/draw/driver.h"

namespace esslc::draw {

inline constexpr gl::Int absent = -1;

struct Program {
  gl::Uint id = 0;
  bool is_registered = false;

  // The draw ID. An `auto` program may have both the built-in and the uniform, and adds them.
  bool has_built_in = false;
  gl::Int uniform = absent;
  gl::Int attribute = absent;
  bool attribute_is_float = false;  // as it is before GLSL 1.30 and ESSL 3.00

  gl::Int base_vertex_uniform = absent;
  gl::Int base_instance_uniform = absent;
  bool has_base_instance_built_in = false;

  bool shows_draw_id() const { return has_built_in || uniform != absent || attribute != absent; }
  bool has_base_uniforms() const {
    return base_vertex_uniform != absent || base_instance_uniform != absent;
  }
};

// An input of the vertex shader, as glGetActiveAttrib gives it.
struct VertexInput {
  VertexInput(const Driver& driver, gl::Uint program, gl::Int index);

  gl::Enum type = 0;
  gl::Int array_size = 0;
  std::array<char, 1025> name;  // WebGL's longest
};

class Programs {
 public:
  explicit Programs(const Driver& driver) : driver_(driver) {}

  void add(gl::Uint id, esslc_draw_source source, const char* name);
  void remove(gl::Uint id) { registrations_.erase(id); }

  // Refuses if no linked program is in use.
  Program current();

 private:
  // Whether a program has the built-in, the uniform and the attribute.
  using Shape = std::array<bool, 3>;

  struct Registration {
    esslc_draw_source source;
    std::string name;
    Shape shape;
  };

  static Shape shape_of(const Program& program);
  Program inspect(gl::Uint id, const char* name) const;
  void remove_deleted();

  const Driver& driver_;
  std::unordered_map<gl::Uint, Registration> registrations_;
  std::size_t size_after_sweep_ = 0;
};

}  // namespace esslc::draw
