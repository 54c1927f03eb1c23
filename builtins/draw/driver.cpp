#include "builtins/draw/driver.h"

#include <initializer_list>
#include <string>
#include <string_view>

#include "builtins/draw/refusal.h"

namespace esslc::draw {
namespace {

constexpr int never = 1000;

// The versions in which a feature became core.
struct Core {
  int gl = never;
  int es = never;
};
constexpr Core always{0, 0};

// An extension that has a feature, and what it appends to the names of the functions.
struct Extension {
  std::string_view name;
  std::string_view suffix;
};
using Extensions = std::initializer_list<Extension>;

// Finds features by version and extension string: a loader may answer to any name at all.
class Finder {
 public:
  Finder(const Driver& driver, esslc_draw_loader loader) : driver_(driver), loader_(loader) {}

  void add_extensions(const char* names) {
    if (names) extensions_.append(names).append(" ");
  }

  bool has(Core core, std::string_view extension = {}) const {
    return driver_.version >= (driver_.is_es ? core.es : core.gl) ||
           (!extension.empty() &&
            extensions_.find(" GL_" + std::string(extension) + " ") != std::string::npos);
  }

  // Takes the core function, or else that of the first extension that the context has.
  template <typename Function>
  void load(Function& function, const std::string& name, Core core, Extensions others = {}) const {
    void* address = has(core) ? loader_(name.c_str()) : nullptr;
    for (const auto& [extension, suffix] : others) {
      if (!address && has({}, extension)) address = loader_((name + std::string(suffix)).c_str());
    }
    function = reinterpret_cast<Function>(address);
  }

  template <typename Function>
  void require(Function& function, const char* name) const {
    load(function, name, always);
    if (!function) refuse(ESSLC_DRAW_INVALID_OPERATION, "the loader does not find %s", name);
  }

 private:
  const Driver& driver_;
  esslc_draw_loader loader_;
  std::string extensions_ = " ";
};

std::string_view text_or_empty(const char* text) { return text ? text : ""; }

// The text is like "4.5 (Core Profile) Mesa 22.3.6" or "OpenGL ES 3.2 NVIDIA 535.1".
int parse_version(std::string_view text) {
  const std::size_t dot = text.find('.');
  if (dot == 0 || dot == std::string_view::npos || dot + 1 == text.size()) return 0;
  return (text[dot - 1] - '0') * 10 + (text[dot + 1] - '0');
}

void identify(Driver& driver) {
  const std::string_view version = text_or_empty(driver.get_string(gl::version));
  if (version.empty()) refuse(ESSLC_DRAW_INVALID_OPERATION, "no GL context is current");
  driver.is_es = version.starts_with("OpenGL ES");
  driver.version = parse_version(version);
  if (driver.version < (driver.is_es ? 20 : 21)) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "GL 2.1 or ES 2.0 is needed, and this is %.*s",
           static_cast<int>(version.size()), version.data());
  }
  const std::string_view renderer = text_or_empty(driver.get_string(gl::renderer));
  driver.is_mesa = version.find("Mesa") != std::string_view::npos;
  // A layered driver names the one below it too, as in "zink (llvmpipe ...)".
  driver.is_zink = renderer.starts_with("zink");
  driver.is_mesa_rasterizer = renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
  driver.may_split_multi_draws = driver.is_mesa && !driver.is_mesa_rasterizer;
}

void read_extensions(Driver& driver, Finder& finder) {
  finder.load(driver.get_string_i, "glGetStringi", {30, 30});
  if (!driver.get_string_i) return finder.add_extensions(driver.get_string(gl::extensions));
  const gl::Int count = driver.integer(gl::num_extensions);
  for (gl::Int i = 0; i < count; ++i) finder.add_extensions(driver.get_string_i(gl::extensions, i));
}

void load_basics(Driver& driver, const Finder& finder) {
  finder.require(driver.is_enabled, "glIsEnabled");
  finder.require(driver.enable, "glEnable");
  finder.require(driver.disable, "glDisable");
  finder.require(driver.is_buffer, "glIsBuffer");
  finder.require(driver.gen_buffers, "glGenBuffers");
  finder.require(driver.delete_buffers, "glDeleteBuffers");
  finder.require(driver.bind_buffer, "glBindBuffer");
  finder.require(driver.buffer_data, "glBufferData");
  finder.require(driver.get_buffer_parameter, "glGetBufferParameteriv");
  finder.require(driver.get_vertex_attrib, "glGetVertexAttribiv");
  finder.require(driver.get_vertex_attrib_f, "glGetVertexAttribfv");
  finder.require(driver.get_vertex_attrib_pointer, "glGetVertexAttribPointerv");
  finder.require(driver.enable_vertex_attrib_array, "glEnableVertexAttribArray");
  finder.require(driver.disable_vertex_attrib_array, "glDisableVertexAttribArray");
  finder.require(driver.vertex_attrib_4f, "glVertexAttrib4f");
  finder.require(driver.draw_arrays, "glDrawArrays");
  finder.require(driver.draw_elements, "glDrawElements");
  finder.load(driver.vertex_attrib_i4i, "glVertexAttribI4i", {30, 30});
  finder.load(driver.primitive_restart_index, "glPrimitiveRestartIndex", {31, never});
  finder.load(driver.check_framebuffer_status, "glCheckFramebufferStatus", {30, 20},
              {{"ARB_framebuffer_object", ""}, {"EXT_framebuffer_object", "EXT"}});
}

void load_programs(Driver& driver, const Finder& finder) {
  finder.require(driver.is_program, "glIsProgram");
  finder.require(driver.get_program, "glGetProgramiv");
  finder.require(driver.get_attached_shaders, "glGetAttachedShaders");
  finder.require(driver.get_shader, "glGetShaderiv");
  finder.require(driver.get_shader_source, "glGetShaderSource");
  finder.require(driver.get_active_attrib, "glGetActiveAttrib");
  finder.require(driver.get_active_uniform, "glGetActiveUniform");
  finder.require(driver.get_attrib_location, "glGetAttribLocation");
  finder.require(driver.get_uniform_location, "glGetUniformLocation");
  finder.require(driver.uniform_1i, "glUniform1i");
  finder.load(driver.get_uniform_indices, "glGetUniformIndices", {31, 30});
}

void load_buffer_reading(Driver& driver, const Finder& finder) {
  finder.load(driver.get_buffer_parameter_64, "glGetBufferParameteri64v", {32, 30});
  finder.load(driver.get_buffer_sub_data, "glGetBufferSubData", {0, never});
  const Extensions unmapping = {{"OES_mapbuffer", "OES"}, {"EXT_map_buffer_range", "OES"}};
  finder.load(driver.unmap_buffer, "glUnmapBuffer", {never, 30}, unmapping);
  finder.load(driver.map_buffer_range, "glMapBufferRange", {never, 30},
              {{"EXT_map_buffer_range", "EXT"}});
  driver.has_buffer_mapping = !driver.is_es || driver.unmap_buffer;
  driver.has_buffer_storage =
      finder.has({44, never}, driver.is_es ? "EXT_buffer_storage" : "ARB_buffer_storage");
  if (driver.is_es && driver.has_buffer_storage) {
    finder.require(driver.copy_buffer_sub_data, "glCopyBufferSubData");
  }
}

void load_instancing(Driver& driver, const Finder& finder) {
  const Extensions draws = {{"ARB_draw_instanced", "ARB"},   {"ANGLE_instanced_arrays", "ANGLE"},
                            {"EXT_instanced_arrays", "EXT"}, {"EXT_draw_instanced", "EXT"},
                            {"NV_draw_instanced", "NV"},     {"ARB_instanced_arrays", "ARB"}};
  finder.load(driver.draw_arrays_instanced, "glDrawArraysInstanced", {31, 30}, draws);
  finder.load(driver.draw_elements_instanced, "glDrawElementsInstanced", {31, 30}, draws);
  finder.load(driver.vertex_attrib_divisor, "glVertexAttribDivisor", {33, 30},
              {{"ARB_instanced_arrays", "ARB"},
               {"ANGLE_instanced_arrays", "ANGLE"},
               {"EXT_instanced_arrays", "EXT"},
               {"NV_instanced_arrays", "NV"}});

  const Extensions bases = {{"ARB_base_instance", ""},
                            {"EXT_base_instance", "EXT"},
                            {"ANGLE_base_vertex_base_instance", "ANGLE"}};
  finder.load(driver.draw_arrays_based, "glDrawArraysInstancedBaseInstance", {42, never}, bases);
  finder.load(driver.draw_elements_based, "glDrawElementsInstancedBaseVertexBaseInstance",
              {42, never}, bases);
}

void load_multi_draw(Driver& driver, const Finder& finder) {
  // ANGLE's comes first, because only it sets ANGLE's gl_DrawID.
  const Extension angle = {"ANGLE_multi_draw", "ANGLE"};
  const Extensions plain = {angle, {"EXT_multi_draw_arrays", "EXT"}};
  finder.load(driver.multi_draw_arrays, "glMultiDrawArrays", {0, never}, plain);
  finder.load(driver.multi_draw_elements, "glMultiDrawElements", {0, never}, plain);
  finder.load(driver.multi_draw_arrays_instanced, "glMultiDrawArraysInstanced", {}, {angle});
  finder.load(driver.multi_draw_elements_instanced, "glMultiDrawElementsInstanced", {}, {angle});
  if (driver.multi_draw_arrays_instanced) {
    const Extensions bases = {{"ANGLE_base_vertex_base_instance", "ANGLE"}};
    finder.load(driver.multi_draw_arrays_based, "glMultiDrawArraysInstancedBaseInstance", {},
                bases);
    finder.load(driver.multi_draw_elements_based,
                "glMultiDrawElementsInstancedBaseVertexBaseInstance", {}, bases);
  }
  const Extensions indirect = {{"ARB_multi_draw_indirect", ""}, {"EXT_multi_draw_indirect", "EXT"}};
  finder.load(driver.multi_draw_arrays_indirect, "glMultiDrawArraysIndirect", {43, never},
              indirect);
  finder.load(driver.multi_draw_elements_indirect, "glMultiDrawElementsIndirect", {43, never},
              indirect);
}

void load_vertex_bindings(Driver& driver, const Finder& finder) {
  if (!finder.has({43, 31}, "ARB_vertex_attrib_binding")) return;
  finder.require(driver.get_integer_i, "glGetIntegeri_v");
  finder.require(driver.bind_vertex_buffer, "glBindVertexBuffer");
  finder.require(driver.vertex_attrib_binding, "glVertexAttribBinding");
  finder.require(driver.vertex_attrib_format, "glVertexAttribFormat");
  finder.require(driver.vertex_attrib_i_format, "glVertexAttribIFormat");
  finder.require(driver.vertex_binding_divisor, "glVertexBindingDivisor");
  driver.binding_count = driver.integer(gl::max_vertex_attrib_bindings);
}

bool has_core_profile(const Driver& driver, const Finder& finder) {
  if (driver.is_es || driver.version < 31) return false;
  if (driver.version == 31) return !finder.has({}, "ARB_compatibility");
  return (driver.integer(gl::context_profile_mask) & gl::context_core_profile_bit) != 0;
}

}  // namespace

Driver::Driver(esslc_draw_loader loader) : gl::Functions{} {
  Finder finder(*this, loader);
  finder.require(get_string, "glGetString");
  finder.require(get_integer, "glGetIntegerv");
  identify(*this);
  read_extensions(*this, finder);
  load_basics(*this, finder);
  load_programs(*this, finder);
  load_buffer_reading(*this, finder);
  load_instancing(*this, finder);
  load_multi_draw(*this, finder);
  load_vertex_bindings(*this, finder);

  attribute_count = integer(gl::max_vertex_attribs);
  has_draw_id = finder.has({46, never}, is_es ? "ANGLE_multi_draw" : "ARB_shader_draw_parameters");
  may_hide_draw_id = has_draw_id && !is_mesa;
  has_vertex_arrays =
      finder.has({30, 30}, is_es ? "OES_vertex_array_object" : "ARB_vertex_array_object");
  has_fixed_restart = finder.has({43, 30}, "ARB_ES3_compatibility");
  has_uint_indices = finder.has({0, 30}, "OES_element_index_uint");
  is_core_profile = has_core_profile(*this, finder);
  attribute_0_is_vertex = !is_es && !is_core_profile;
}

gl::Int Driver::integer(gl::Enum name) const {
  gl::Int value = 0;
  get_integer(name, &value);
  return value;
}

gl::Int Driver::program_state(gl::Uint program, gl::Enum name) const {
  gl::Int value = 0;
  get_program(program, name, &value);
  return value;
}

gl::Int Driver::attribute_state(gl::Uint index, gl::Enum name) const {
  gl::Int value = 0;
  get_vertex_attrib(index, name, &value);
  return value;
}

gl::Int Driver::binding_state(gl::Uint index, gl::Enum name) const {
  gl::Int value = 0;
  get_integer_i(name, index, &value);
  return value;
}

gl::Int Driver::buffer_state(gl::Enum target, gl::Enum name) const {
  gl::Int value = 0;
  get_buffer_parameter(target, name, &value);
  return value;
}

std::int64_t Driver::bound_buffer_size(gl::Enum target) const {
  if (!get_buffer_parameter_64) return buffer_state(target, gl::buffer_size);
  std::int64_t size = 0;
  get_buffer_parameter_64(target, gl::buffer_size, &size);
  return size;
}

bool Driver::is_locked_by_mapping(gl::Enum target) const {
  if (!has_buffer_mapping || !buffer_state(target, gl::buffer_mapped)) return false;
  return !has_buffer_storage ||
         (buffer_state(target, gl::buffer_access_flags) & gl::map_persistent_bit) == 0;
}

gl::Uint Driver::bound_vertex_array() const {
  return has_vertex_arrays ? integer(gl::vertex_array_binding) : 0;
}

}  // namespace esslc::draw
