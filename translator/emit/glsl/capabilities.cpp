#include "translator/emit/glsl/capabilities.h"

#include <algorithm>

#include "translator/base/format.h"
#include "translator/rules/target.h"

namespace esslc::glsl {
namespace {

constexpr int never = 1000;

struct CapabilityRow {
  Versions core_in_essl;
  Extension essl_extension;  // in those versions of ESSL that have this extension
  int core_from_glsl;
  int extension_from_glsl = never;
  std::string_view glsl_extension;
};

using enum Versions;

// In the order of Capability.
constexpr CapabilityRow capability_rows[] = {
    {both, Extension::none, 110},
    {essl300, Extension::standard_derivatives, 110},
    {essl300, Extension::frag_depth, 110},
    {essl300, Extension::shader_texture_lod, 130, 110, "GL_ARB_shader_texture_lod"},
    {essl300, Extension::draw_buffers, 110},
    // ARB_blend_func_extended has no directive: `index` comes with `location`.
    {neither, Extension::blend_func_extended, 330, 150, "GL_ARB_explicit_attrib_location"},
    {neither, Extension::multiview2, never, 150, "GL_OVR_multiview2"},
    {neither, Extension::clip_cull_distance, 130},
    {neither, Extension::clip_cull_distance, 450, 130, "GL_ARB_cull_distance"},
    {neither, Extension::noperspective_interpolation, 130},
    {neither, Extension::sample_variables, 400, 130, "GL_ARB_sample_shading"},
    {neither, Extension::sample_variables, 400, 150, "GL_ARB_gpu_shader5"},
    {neither, Extension::multisample_interpolation, 400, 150, "GL_ARB_gpu_shader5"},
    {neither, Extension::conservative_depth, 420},
    // Desktop GL binds an EGL image to a 2D texture, so there the type is written as sampler2D.
    {neither, Extension::image_external, 110},
    {essl300, Extension::texture_3d, 110},
    {essl300, Extension::shadow_samplers, 110},
    {essl300, Extension::none, 330, 150, "GL_ARB_explicit_attrib_location"},
    {essl300, Extension::none, 330, 150, "GL_ARB_shader_bit_encoding"},
    {essl300, Extension::none, 130},
    {essl300, Extension::none, 140},
    {neither, Extension::none, 140, 110, "GL_ARB_texture_rectangle"},
    {neither, Extension::none, 150},
    {neither, Extension::none, 150},
    {neither, Extension::multi_draw, 460, 110, "GL_ARB_shader_draw_parameters"},
    {neither, Extension::base_vertex_base_instance, 460, 110, "GL_ARB_shader_draw_parameters"},
};
static_assert(std::size(capability_rows) == index_of(Capability::base_vertex) + 1);

// Whether the output may still be right on a driver that lacks the extension. With one buffer, a
// shader that only writes gl_FragColor is; and a vertex shader has texture2DLod in any case.
bool is_optional(std::string_view extension, Stage stage) {
  return extension == row_of(Extension::draw_buffers).name ||
         (extension == capability_rows[index_of(Capability::explicit_lod)].glsl_extension &&
          stage == Stage::vertex);
}

void write_directive(Text& text, std::string_view extension, Stage stage) {
  text.word("#extension");
  text.put(extension);
  text.infix(":");
  text.put(is_optional(extension, stage) ? "enable\n" : "require\n");
}

}  // namespace

Support support_of(Capability capability, Dialect dialect) {
  const CapabilityRow& row = capability_rows[index_of(capability)];
  if (!dialect.is_es) {
    if (dialect.version >= row.core_from_glsl) return {.is_core = true};
    return {.extension = dialect.version >= row.extension_from_glsl ? row.glsl_extension : ""};
  }
  if (includes(row.core_in_essl, dialect.version)) return {.is_core = true};

  Extension extension = row.essl_extension;
  if (extension == Extension::image_external && dialect.version == 300) {
    extension = Extension::image_external_essl3;
  }
  if (extension == Extension::none || !includes(row_of(extension).versions, dialect.version)) {
    return {};
  }
  return {.extension = row_of(extension).name, .is_in_webgl = row_of(extension).is_in_webgl};
}

void Needs::meet(Capability capability, std::string_view construct, Location location) {
  const Support support = support_of(capability, dialect_);
  if (keeps_language_ && capability < Capability::draw_id && capability != Capability::rectangles) {
    return;
  }
  if (!support.exists()) return refuse(construct, location);
  if (!support.is_in_webgl && descends_to_webgl1()) return refuse_for_webgl1(construct, location);
  met_.insert(capability);
  if (!support.is_core && std::ranges::find(extensions_, support.extension) == extensions_.end()) {
    extensions_.push_back(support.extension);
  }
}

bool Needs::is_first_refusal(std::string_view construct) {
  if (std::ranges::find(refused_, construct) != refused_.end()) return false;
  refused_.emplace_back(construct);
  return true;
}

void Needs::refuse(std::string_view construct, Location location) {
  if (!is_first_refusal(construct)) return;
  diagnostics_.report(rules::not_in_target, location, construct, name_of(dialect_));
}

void Needs::refuse_for_webgl1(std::string_view construct, Location location) {
  if (!is_first_refusal(construct)) return;
  diagnostics_.report(rules::not_in_webgl1, location, construct)
      .help(
          module_.is_desktop()
              ? "WebGL 2 takes it: `--target essl300`"
              : "OpenGL ES drivers mostly take it: use `--profile gles` if the output is for them");
}

// The front end has rewritten the uses of those that this leaves out.
void Needs::write_own_directives(Text& text) const {
  constexpr ExtensionSet rewritten{Extension::shader_draw_parameters, Extension::arrays_of_arrays,
                                   Extension::explicit_uniform_location,
                                   Extension::language_420pack};
  const ExtensionSet enabled = module_.extensions - rewritten;
  for (const ExtensionRow& row : extension_rows) {
    if (!row.is_desktop() || !enabled.contains(static_cast<Extension>(&row - extension_rows)) ||
        std::ranges::count(extensions_, row.name) != 0) {
      continue;
    }
    text.put(fmt::format("#extension {} : enable\n", row.name));
  }
}

void Needs::write_directives(Text& text) const {
  if (keeps_language_) write_own_directives(text);
  for (const std::string_view extension : extensions_) {
    if (extension != row_of(Extension::clip_cull_distance).name) {
      write_directive(text, extension, module_.stage);
      continue;
    }
    // Browsers and OpenGL ES drivers have the same thing under two names.
    text.put("#ifdef GL_ANGLE_clip_cull_distance\n");
    write_directive(text, extension, module_.stage);
    text.put("#else\n");
    write_directive(text, "GL_EXT_clip_cull_distance", module_.stage);
    text.put("#endif\n");
  }
}

}  // namespace esslc::glsl
