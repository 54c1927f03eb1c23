#include "builtins/draw/programs.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "builtins/draw/refusal.h"

namespace esslc::draw {
namespace {

// The translator renames a shader's own variable of this name, so it is always the draw ID's.
constexpr const char* default_name = "esslc_DrawID";

// Any other name may be that of one of the shader's own variables, so the mode must bear it out.
void check_mode_fits(const Program& program, esslc_draw_source source, const char* name) {
  const bool is_attribute = program.attribute != absent;
  const esslc_draw_source alone =
      is_attribute ? ESSLC_DRAW_SOURCE_ATTRIBUTE : ESSLC_DRAW_SOURCE_UNIFORM;
  if (source == alone && !program.has_built_in) return;
  if (source == ESSLC_DRAW_SOURCE_AUTO && !is_attribute) return;
  refuse(ESSLC_DRAW_INVALID_OPERATION, "program %u is not in that mode: it has %sthe %s `%s`",
         program.id, program.has_built_in ? "gl_DrawID and " : "",
         is_attribute ? "attribute" : "uniform", name);
}

}  // namespace

void Programs::add(gl::Uint id, esslc_draw_source source, const char* name) {
  if (static_cast<unsigned>(source) > ESSLC_DRAW_SOURCE_ATTRIBUTE) {
    refuse(ESSLC_DRAW_INVALID_ENUM, "%u is not a draw-ID mode", static_cast<unsigned>(source));
  }
  if (!driver_.is_program(id)) refuse(ESSLC_DRAW_INVALID_VALUE, "%u is not a program", id);
  if (!driver_.program_state(id, gl::link_status)) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "program %u is not linked", id);
  }
  if (!name || !*name) name = default_name;
  const bool is_renamed = std::string_view(name) != default_name;
  if (is_renamed && has_default_stand_in(id)) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "the draw ID of program %u is `%s`, not `%s`", id,
           default_name, name);
  }

  const Program program = inspect(id, name);
  Registration registration{source, name, shape_of(program), variables_of(id)};
  registration.other_variables.erase(name);
  if (!program.has_stand_in()) {
    check_name_is_not_needed(program, registration);
  } else if (is_renamed) {
    check_mode_fits(program, source, name);
  }
  if (registrations_.size() > 2 * size_after_sweep_) remove_deleted();
  registrations_.insert_or_assign(id, std::move(registration));
}

Program Programs::current() {
  const gl::Uint id = driver_.integer(gl::current_program);
  if (id == 0) refuse(ESSLC_DRAW_INVALID_OPERATION, "no program is in use");
  if (!driver_.program_state(id, gl::link_status)) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "the program in use, %u, failed its last link", id);
  }
  const auto found = registrations_.find(id);
  if (found == registrations_.end()) return inspect(id, default_name);

  const Registration& registration = found->second;
  const bool is_renamed = registration.name != default_name && !has_default_stand_in(id);
  Program program = inspect(id, is_renamed ? registration.name.c_str() : default_name);
  program.is_registered = shape_of(program) == registration.shape;
  if (program.is_registered) {
    if (!program.has_stand_in() && may_hide_built_in(registration)) program.has_built_in = true;
  } else if (!program.shows_draw_id()) {
    check_stand_in_is_not_renamed(id, registration);
    registrations_.erase(found);
  }
  return program;
}

Programs::Shape Programs::shape_of(const Program& program) {
  return {program.has_built_in, program.uniform != absent, program.attribute != absent};
}

bool Programs::has_default_stand_in(gl::Uint id) const {
  return driver_.get_uniform_location(id, default_name) != absent ||
         driver_.get_attrib_location(id, default_name) != absent;
}

gl::Int Programs::find_int_uniform(gl::Uint id, const char* name) const {
  const gl::Int location = driver_.get_uniform_location(id, name);
  if (location != absent && !is_int_uniform(driver_, id, name)) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "in program %u, the uniform `%s` is not an int", id, name);
  }
  return location;
}

Program Programs::inspect(gl::Uint id, const char* name) const {
  Program program{.id = id};
  program.uniform = find_int_uniform(id, name);
  program.base_vertex_uniform = find_int_uniform(id, "esslc_BaseVertex");
  program.base_instance_uniform = find_int_uniform(id, "esslc_BaseInstance");

  // The list of inputs includes built-ins, so it shows which branch of `auto` the driver compiled.
  const gl::Uint input_count = driver_.program_state(id, gl::active_attributes);
  for (gl::Uint i = 0; i < input_count; ++i) {
    const ActiveVariable input = ActiveVariable::input(driver_, id, i);
    program.has_built_in |= input.name().starts_with("gl_DrawID");
    program.has_base_instance_built_in |= input.name().starts_with("gl_BaseInstance");
    if (input.name() != name || input.is_built_in()) continue;
    program.attribute = driver_.get_attrib_location(id, name);
    program.attribute_is_float = input.is_scalar(gl::float_type);
    if (program.attribute_is_float) continue;
    if (!input.is_scalar(gl::int_type)) {
      refuse(ESSLC_DRAW_INVALID_OPERATION,
             "in program %u, the attribute `%s` is not an int or a float", id, name);
    }
    require_feature(driver_.vertex_attrib_i4i, "integer attributes");
  }
  return program;
}

Programs::Variables Programs::variables_of(gl::Uint id) const {
  Variables variables;
  for (gl::Uint i = driver_.program_state(id, gl::active_attributes); i-- > 0;) {
    const ActiveVariable input = ActiveVariable::input(driver_, id, i);
    if (input.is_built_in()) continue;
    variables.emplace(input.name(),
                      input.is_scalar(gl::int_type) || input.is_scalar(gl::float_type));
  }
  for (gl::Uint i = driver_.program_state(id, gl::active_uniforms); i-- > 0;) {
    const ActiveVariable uniform = ActiveVariable::uniform(driver_, id, i);
    if (uniform.is_built_in() || uniform.name().starts_with("esslc_Base")) continue;
    variables.emplace(uniform.name(), uniform.is_scalar(gl::int_type));
  }
  return variables;
}

// On a driver that does not list its built-ins, only the registration tells of gl_DrawID.
bool Programs::may_hide_built_in(const Registration& registration) const {
  return registration.source == ESSLC_DRAW_SOURCE_NATIVE && driver_.may_hide_draw_id;
}

// The program has no variable of the registered name. That is right if it needs no stand-in, and
// wrong if the stand-in has another name.
void Programs::check_name_is_not_needed(const Program& program,
                                        const Registration& registration) const {
  const std::string& name = registration.name;
  const bool claims_no_id = registration.source == ESSLC_DRAW_SOURCE_AUTO && name == default_name;
  const bool is_native = registration.source == ESSLC_DRAW_SOURCE_NATIVE && program.has_built_in;
  if (claims_no_id || is_native || may_hide_built_in(registration)) return;

  const Variables& others = registration.other_variables;
  const auto candidate = std::ranges::find(others, true, &Variables::value_type::second);
  if (candidate == others.end()) return;
  if (source_contains(driver_, program.id, "int " + name + ";") ||
      source_contains(driver_, program.id, "float " + name + ";")) {
    return;
  }
  refuse(ESSLC_DRAW_INVALID_OPERATION,
         "program %u does not read `%s`: if its draw ID is `%s`, register that; if it has none, "
         "register it with the defaults",
         program.id, registration.source == ESSLC_DRAW_SOURCE_NATIVE ? "gl_DrawID" : name.c_str(),
         candidate->first.c_str());
}

// The program has lost its draw ID since it was registered. If it has kept every other variable and
// gained one that could be a stand-in, it was most likely relinked under another --draw-id-name.
void Programs::check_stand_in_is_not_renamed(gl::Uint id, const Registration& registration) const {
  const Variables& before = registration.other_variables;
  const Variables now = variables_of(id);
  if (!std::ranges::includes(now, before)) return;
  for (const auto& [name, may_stand_in] : now) {
    if (!may_stand_in || before.contains(name)) continue;
    refuse(ESSLC_DRAW_INVALID_OPERATION,
           "program %u has lost its draw ID and gained `%s`: register it again", id, name.c_str());
  }
}

void Programs::remove_deleted() {
  std::erase_if(registrations_,
                [this](const auto& entry) { return !driver_.is_program(entry.first); });
  size_after_sweep_ = registrations_.size();
}

}  // namespace esslc::draw
