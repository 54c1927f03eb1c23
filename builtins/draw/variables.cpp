#include "builtins/draw/variables.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace esslc::draw {
namespace {

ActiveVariable describe(gl::GetActive get_active, gl::Uint program, gl::Uint index) {
  ActiveVariable variable;
  variable.c_name[0] = '\0';
  get_active(program, index, static_cast<gl::Int>(variable.c_name.size()), nullptr,
             &variable.array_size, &variable.type, variable.c_name.data());
  return variable;
}

gl::Int locations_taken(gl::Enum type) {
  const auto has_type = [type](const auto& types) { return std::ranges::count(types, type) != 0; };
  if (has_type(gl::matrices_of_2_columns)) return 2;
  if (has_type(gl::matrices_of_3_columns)) return 3;
  return has_type(gl::matrices_of_4_columns) ? 4 : 1;
}

}  // namespace

ActiveVariable ActiveVariable::input(const Driver& driver, gl::Uint program, gl::Uint index) {
  return describe(driver.get_active_attrib, program, index);
}

ActiveVariable ActiveVariable::uniform(const Driver& driver, gl::Uint program, gl::Uint index) {
  return describe(driver.get_active_uniform, program, index);
}

bool is_int_uniform(const Driver& driver, gl::Uint program, const char* name) {
  gl::Uint index = 0;  // where old GL cannot look the index up, the search starts at the first
  if (driver.get_uniform_indices) driver.get_uniform_indices(program, 1, &name, &index);
  for (const gl::Uint count = driver.program_state(program, gl::active_uniforms); index < count;
       ++index) {
    const ActiveVariable uniform = ActiveVariable::uniform(driver, program, index);
    if (uniform.name() == name) return uniform.is_scalar(gl::int_type);
  }
  return false;
}

bool reads_attribute(const Driver& driver, gl::Uint program, gl::Uint location) {
  const gl::Uint count = driver.program_state(program, gl::active_attributes);
  for (gl::Uint i = 0; i < count; ++i) {
    const ActiveVariable input = ActiveVariable::input(driver, program, i);
    if (input.is_built_in()) continue;
    const gl::Int first = driver.get_attrib_location(program, input.c_name.data());
    const gl::Int end = first + input.array_size * locations_taken(input.type);
    if (std::cmp_less_equal(first, location) && std::cmp_less(location, end)) return true;
  }
  return false;
}

bool source_contains(const Driver& driver, gl::Uint program, std::string_view declaration) {
  const gl::Int count = driver.program_state(program, gl::attached_shaders);
  std::vector<gl::Uint> shaders(count);
  if (count != 0) driver.get_attached_shaders(program, count, nullptr, shaders.data());
  return std::ranges::any_of(shaders, [&](gl::Uint shader) {
    gl::Int size = 0;
    driver.get_shader(shader, gl::shader_source_length, &size);
    std::string source(size, '\0');
    driver.get_shader_source(shader, size, nullptr, source.data());
    return source.find(declaration) != std::string::npos;
  });
}

}  // namespace esslc::draw
