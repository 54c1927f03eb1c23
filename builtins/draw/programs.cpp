#include "builtins/draw/programs.h"

#include <string_view>

#include "builtins/draw/refusal.h"

namespace esslc::draw {
namespace {

constexpr const char* default_name = "esslc_DrawID";

}  // namespace

VertexInput::VertexInput(const Driver& driver, gl::Uint program, gl::Int index) {
  name[0] = '\0';
  driver.get_active_attrib(program, index, static_cast<gl::Int>(name.size()), nullptr, &array_size,
                           &type, name.data());
}

void Programs::add(gl::Uint id, esslc_draw_source source, const char* name) {
  if (static_cast<unsigned>(source) > ESSLC_DRAW_SOURCE_ATTRIBUTE) {
    refuse(ESSLC_DRAW_INVALID_ENUM, "%u is not a draw-ID mode", static_cast<unsigned>(source));
  }
  if (!driver_.is_program(id)) refuse(ESSLC_DRAW_INVALID_VALUE, "%u is not a program", id);
  if (!driver_.program_state(id, gl::link_status)) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "program %u is not linked", id);
  }
  if (!name || !*name) name = default_name;
  if (registrations_.size() > 2 * size_after_sweep_) remove_deleted();
  registrations_.insert_or_assign(id, Registration{source, name, shape_of(inspect(id, name))});
}

Program Programs::current() {
  const gl::Uint id = driver_.integer(gl::current_program);
  if (id == 0) refuse(ESSLC_DRAW_INVALID_OPERATION, "no program is in use");
  if (!driver_.program_state(id, gl::link_status)) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "the program in use, %u, failed its last link", id);
  }
  if (const auto found = registrations_.find(id); found != registrations_.end()) {
    const Registration& registration = found->second;
    Program program = inspect(id, registration.name.c_str());
    program.is_registered = shape_of(program) == registration.shape;
    // On a driver that does not list its built-ins, only the registration tells.
    if (program.is_registered && registration.source == ESSLC_DRAW_SOURCE_NATIVE) {
      program.has_built_in = true;
    }
    const bool name_is_found = program.uniform != absent || program.attribute != absent;
    if (program.is_registered || name_is_found) return program;
    registrations_.erase(found);
  }
  return inspect(id, default_name);
}

Programs::Shape Programs::shape_of(const Program& program) {
  return {program.has_built_in, program.uniform != absent, program.attribute != absent};
}

Program Programs::inspect(gl::Uint id, const char* name) const {
  Program program{.id = id};
  program.uniform = driver_.get_uniform_location(id, name);
  program.base_vertex_uniform = driver_.get_uniform_location(id, "esslc_BaseVertex");
  program.base_instance_uniform = driver_.get_uniform_location(id, "esslc_BaseInstance");

  // The list of inputs includes built-ins, so it shows which branch of `auto` the driver compiled.
  const gl::Int input_count = driver_.program_state(id, gl::active_attributes);
  for (gl::Int i = 0; i < input_count; ++i) {
    const VertexInput input(driver_, id, i);
    const std::string_view input_name = input.name.data();
    program.has_built_in |= input_name.starts_with("gl_DrawID");
    program.has_base_instance_built_in |= input_name.starts_with("gl_BaseInstance");
    if (input_name == name) {
      program.attribute = driver_.get_attrib_location(id, name);
      program.attribute_is_float = input.type == gl::float_type;
    }
  }
  return program;
}

void Programs::remove_deleted() {
  std::erase_if(registrations_,
                [this](const auto& entry) { return !driver_.is_program(entry.first); });
  size_after_sweep_ = registrations_.size();
}

}  // namespace esslc::draw
