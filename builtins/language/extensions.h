#pragma once

#include <cstdint>
#include <string_view>

#include "builtins/language/versions.h"
#include "translator/base/enum_set.h"

namespace esslc {

enum class Extension : std::uint8_t {
  multi_draw,
  standard_derivatives,
  frag_depth,
  shader_texture_lod,
  draw_buffers,
  multiview,
  multiview2,
  clip_cull_distance,
  blend_func_extended,
  conservative_depth,
  noperspective_interpolation,
  sample_variables,
  multisample_interpolation,
  base_vertex_base_instance,
  image_external,
  image_external_essl3,
  texture_3d,
  shadow_samplers,
  // Of desktop GLSL.
  compatibility,
  arb_draw_buffers,
  texture_rectangle,
  arb_shader_texture_lod,
  texture_array,
  draw_instanced,
  gpu_shader4,
  uniform_buffer_object,
  texture_multisample,
  fragment_coord_conventions,
  explicit_attrib_location,
  shader_bit_encoding,
  shader_draw_parameters,
  arrays_of_arrays,
  separate_shader_objects,
  explicit_uniform_location,
  language_420pack,
  none,
};
using ExtensionSet = EnumSet<Extension, std::uint64_t>;

struct ExtensionRow {
  std::string_view name;        // in #extension, and as a macro
  std::string_view webgl_name;  // in getExtension
  Versions versions;
  bool is_in_webgl = true;               // else it needs the gles profile
  bool is_always_on = false;             // a browser has it without a call of getExtension
  Versions core_in = Versions::neither;  // these have its features without an #extension line

  constexpr bool is_desktop() const { return webgl_name.empty(); }
};

constexpr ExtensionRow desktop_extension(std::string_view name, int first_version,
                                         int core_from = 0) {
  return {name,  "",    glsl_from(first_version),
          false, false, core_from == 0 ? Versions::neither : glsl_from(core_from)};
}

// In the order of the enum.
inline constexpr ExtensionRow extension_rows[] = {
    {"GL_ANGLE_multi_draw", "WEBGL_multi_draw", Versions::all},
    {"GL_OES_standard_derivatives", "OES_standard_derivatives", Versions::essl100},
    {"GL_EXT_frag_depth", "EXT_frag_depth", Versions::essl100},
    {"GL_EXT_shader_texture_lod", "EXT_shader_texture_lod", Versions::essl100},
    {"GL_EXT_draw_buffers", "WEBGL_draw_buffers", Versions::essl100},
    {"GL_OVR_multiview", "OVR_multiview2", Versions::essl300},
    {"GL_OVR_multiview2", "OVR_multiview2", Versions::essl300},
    {"GL_ANGLE_clip_cull_distance", "WEBGL_clip_cull_distance", Versions::essl300},
    {"GL_EXT_blend_func_extended", "WEBGL_blend_func_extended", Versions::both},
    {"GL_EXT_conservative_depth", "EXT_conservative_depth", Versions::essl300},
    {"GL_NV_shader_noperspective_interpolation", "NV_shader_noperspective_interpolation",
     Versions::essl300},
    {"GL_OES_sample_variables", "OES_sample_variables", Versions::essl300},
    {"GL_OES_shader_multisample_interpolation", "OES_shader_multisample_interpolation",
     Versions::essl300},
    {"GL_ANGLE_base_vertex_base_instance_shader_builtin",
     "WEBGL_multi_draw_instanced_base_vertex_base_instance", essl300_and_glsl(110), false},
    {"GL_OES_EGL_image_external", "OES_EGL_image_external", Versions::both, true, true},
    {"GL_OES_EGL_image_external_essl3", "OES_EGL_image_external_essl3", Versions::essl300, true,
     true},
    {"GL_OES_texture_3D", "OES_texture_3D", Versions::essl100, false},
    {"GL_EXT_shadow_samplers", "EXT_shadow_samplers", Versions::essl100, false},
    // Also in force up to GLSL 1.40, and under `#version ... compatibility`.
    desktop_extension("GL_ARB_compatibility", 140),
    desktop_extension("GL_ARB_draw_buffers", 110, 110),
    // Core from GLSL 1.40, but drivers have always had it on without a line.
    desktop_extension("GL_ARB_texture_rectangle", 110, 110),
    desktop_extension("GL_ARB_shader_texture_lod", 110),
    desktop_extension("GL_EXT_texture_array", 110),
    desktop_extension("GL_ARB_draw_instanced", 110),
    desktop_extension("GL_EXT_gpu_shader4", 110),
    desktop_extension("GL_ARB_uniform_buffer_object", 120, 140),
    desktop_extension("GL_ARB_texture_multisample", 140, 150),
    desktop_extension("GL_ARB_fragment_coord_conventions", 130, 150),
    desktop_extension("GL_ARB_explicit_attrib_location", 130, 330),
    desktop_extension("GL_ARB_shader_bit_encoding", 130, 330),
    desktop_extension("GL_ARB_shader_draw_parameters", 110),
    desktop_extension("GL_ARB_arrays_of_arrays", 120),
    desktop_extension("GL_ARB_separate_shader_objects", 130),
    desktop_extension("GL_ARB_explicit_uniform_location", 130),
    desktop_extension("GL_ARB_shading_language_420pack", 130),
};
static_assert(std::size(extension_rows) == static_cast<std::size_t>(Extension::none));

constexpr const ExtensionRow& row_of(Extension extension) {
  return extension_rows[static_cast<std::size_t>(extension)];
}

// Whether a set of enabled extensions gives the features of this one. Some give another's.
constexpr bool offers(ExtensionSet set, Extension extension) {
  if (set.contains(extension)) return true;
  switch (extension) {
    case Extension::multiview2: return set.contains(Extension::multiview);
    case Extension::texture_array: return set.contains(Extension::gpu_shader4);
    default: return false;
  }
}

}  // namespace esslc
