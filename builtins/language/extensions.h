#pragma once

#include <cstdint>
#include <string_view>

#include "translator/base/enum_set.h"

namespace esslc {

// Which of the two languages have something.
enum class Versions : std::uint8_t { essl100 = 1, essl300 = 2, both = 3, neither = 0 };

constexpr bool includes(Versions versions, int version) {
  return (static_cast<unsigned>(versions) & (version == 100 ? 1U : 2U)) != 0;
}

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
  none,
};
using ExtensionSet = EnumSet<Extension>;

struct ExtensionRow {
  std::string_view name;        // in #extension, and as a macro
  std::string_view webgl_name;  // in getExtension
  Versions versions;
  bool is_in_webgl = true;    // else it needs the gles profile
  bool is_always_on = false;  // a browser has it without a call of getExtension
};

// In the order of the enum.
inline constexpr ExtensionRow extension_rows[] = {
    {"GL_ANGLE_multi_draw", "WEBGL_multi_draw", Versions::both},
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
     "WEBGL_multi_draw_instanced_base_vertex_base_instance", Versions::essl300, false},
    {"GL_OES_EGL_image_external", "OES_EGL_image_external", Versions::both, true, true},
    {"GL_OES_EGL_image_external_essl3", "OES_EGL_image_external_essl3", Versions::essl300, true,
     true},
    {"GL_OES_texture_3D", "OES_texture_3D", Versions::essl100, false},
    {"GL_EXT_shadow_samplers", "EXT_shadow_samplers", Versions::essl100, false},
};
static_assert(std::size(extension_rows) == static_cast<std::size_t>(Extension::none));

constexpr const ExtensionRow& row_of(Extension extension) {
  return extension_rows[static_cast<std::size_t>(extension)];
}

}  // namespace esslc
