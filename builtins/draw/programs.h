// Where a program takes its draw parameters from.
//
// GL does not say when a program is relinked, or when its name is given to another. So no location
// outlives a batch, and a registration holds only while the program still has the same inputs.
//
// A stand-in is the uniform or the attribute that the translator has put in gl_DrawID's place.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <unordered_map>

#include <esslc/draw.h>

#include "builtins/draw/driver.h"
#include "builtins/draw/variables.h"

namespace esslc::draw {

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

  bool has_stand_in() const { return uniform != absent || attribute != absent; }
  bool shows_draw_id() const { return has_built_in || has_stand_in(); }
  bool has_base_uniforms() const {
    return base_vertex_uniform != absent || base_instance_uniform != absent;
  }
};

class Programs {
 public:
  explicit Programs(const Driver& driver) : driver_(driver) {}

  // Refuses a mode or a name that the program contradicts.
  void add(gl::Uint id, esslc_draw_source source, const char* name);
  void remove(gl::Uint id) { registrations_.erase(id); }

  // Refuses if no linked program is in use, or if its draw ID cannot be supplied.
  Program current();

 private:
  // Whether a program has the built-in, the uniform and the attribute.
  using Shape = std::array<bool, 3>;
  // For the name of each active variable, whether it has a type that a stand-in may have.
  using Variables = std::map<std::string, bool>;

  struct Registration {
    esslc_draw_source source;
    std::string name;
    Shape shape;
    Variables other_variables;  // all but the stand-in
  };

  static Shape shape_of(const Program& program);
  bool has_default_stand_in(gl::Uint id) const;
  gl::Int find_int_uniform(gl::Uint id, const char* name) const;
  Program inspect(gl::Uint id, const char* name) const;
  Variables variables_of(gl::Uint id) const;
  bool may_hide_built_in(const Registration& registration) const;
  void check_name_is_not_needed(const Program& program, const Registration& registration) const;
  void check_stand_in_is_not_renamed(gl::Uint id, const Registration& registration) const;
  void remove_deleted();

  const Driver& driver_;
  std::unordered_map<gl::Uint, Registration> registrations_;
  std::size_t size_after_sweep_ = 0;
};

}  // namespace esslc::draw
