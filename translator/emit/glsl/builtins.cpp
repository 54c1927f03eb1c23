#include "translator/emit/glsl/printer.h"
#include "translator/ir/look_up.h"

namespace esslc::glsl {

using namespace ir;

namespace {

struct VariableRow {
  std::string_view name;
  Capability capability = Capability::basic;
};

// In the order of BuiltinVariable.
constexpr VariableRow variable_rows[] = {
    {},
    {"gl_Position"},
    {"gl_PointSize"},
    {"gl_VertexID", Capability::vertex_ids},
    {"gl_InstanceID", Capability::instance_id},
    {"gl_DrawID", Capability::draw_id},
    {"gl_BaseVertex", Capability::base_vertex},
    {"gl_BaseInstance", Capability::base_vertex},
    {"gl_ViewID_OVR", Capability::multiview},
    {"gl_ClipDistance", Capability::clip_distance},
    {"gl_CullDistance", Capability::cull_distance},
    {"gl_FragCoord"},
    {"gl_FrontFacing"},
    {"gl_PointCoord"},
    {"gl_FragColor"},
    {"gl_FragData"},
    {"gl_FragDepth", Capability::frag_depth},
    {"gl_SecondaryFragColorEXT", Capability::dual_source},
    {"gl_SecondaryFragDataEXT", Capability::dual_source},
    {"gl_SampleID", Capability::sample_variables},
    {"gl_SamplePosition", Capability::sample_variables},
    {"gl_SampleMaskIn", Capability::sample_mask_in},
    {"gl_SampleMask", Capability::sample_variables},
    {"gl_NumSamples", Capability::sample_variables},
    {"gl_DepthRange"},
};
static_assert(std::size(variable_rows) == index_of(BuiltinVariable::depth_range) + 1);

Capability capability_of(Builtin builtin) {
  if (builtin >= Builtin::dfdx && builtin <= Builtin::fwidth) return Capability::derivatives;
  if (builtin >= Builtin::float_bits_to_int && builtin <= Builtin::uint_bits_to_float) {
    return Capability::bit_casts;
  }
  if (builtin >= Builtin::interpolate_at_centroid && builtin <= Builtin::interpolate_at_offset) {
    return Capability::sample_interpolation;
  }
  return Capability::basic;
}

}  // namespace

void Printer::builtin_variable(BuiltinVariable which, Location location) {
  const VariableRow& row = variable_rows[index_of(which)];
  const bool is_core_from_460 = dialect_.version == 460;
  if (which == BuiltinVariable::draw_id && options_.draw_id != DrawIdMode::native &&
      !is_core_from_460) {
    return text_.put(native_draw_id_macro);
  }
  if (which == BuiltinVariable::frag_data && module_[module_.builtin(which)].type.length() > 1) {
    needs_.add(Capability::draw_buffers, row.name, location);
  }
  needs_.add(row.capability, row.name, location);

  text_.put(row.name);
  if (which == BuiltinVariable::frag_depth && dialect_.version == 100) text_.put("EXT");
  if (which == BuiltinVariable::instance_id && needs_.keeps_language() &&
      module_.extensions.contains(Extension::draw_instanced)) {
    text_.put("ARB");
  }
  const bool is_draw_parameter =
      row.capability == Capability::draw_id || row.capability == Capability::base_vertex;
  if (is_draw_parameter && !dialect_.is_es && !is_core_from_460) text_.put("ARB");
}

void Printer::builtin_call(const Expr& call) {
  const Builtin builtin = call.builtin();
  if (is_texture_function(builtin) && (dialect_.is_legacy() || call.has_old_name())) {
    return legacy_look_up(call);
  }
  if (is_emulated(module_, call, dialect_)) {
    uses_int_precision_ = true;
    emulation_.call(module_, call, text_, needs_);
  } else {
    const std::string_view name = name_of(builtin);
    needs_.add(capability_of(builtin), name, call.location);
    text_.put(name);
  }
  arguments(call);
}

// textureProjLod on a sampler2D is texture2DProjLod, and the name may have an extension's suffix.
void Printer::legacy_look_up(const Expr& call) {
  constexpr std::string_view family = "texture";
  constexpr std::string_view shapes[] = {"2D",      "3D",     "Cube", "2DArray", "1D",
                                         "1DArray", "2DRect", "",     "",        ""};
  const SamplerTraits sampler = sampler_traits(module_[call.operand(0)].type.base());
  const std::string_view name = name_of(call.builtin());
  // In texelFetch2D and textureSize2D the shape comes last.
  const bool samples = is_sampling(call.builtin());
  text_.put(!samples ? name : sampler.is_shadow ? "shadow" : family);
  text_.put(shapes[index_of(sampler.shape)]);
  if (samples) text_.put(name.substr(family.size()));

  const bool has_gradients = name.ends_with("Grad");
  const bool is_extended =
      has_gradients || (name.ends_with("Lod") && module_.stage != Stage::vertex);
  // In GLSL 1.20, glslang asks for the extension in a vertex shader too.
  if (is_extended || (name.ends_with("Lod") && !dialect_.is_es)) {
    needs_.add(Capability::explicit_lod, name, call.location);
  }
  if (dialect_.is_es && (is_extended || sampler.is_shadow)) text_.put("EXT");
  const bool is_from_shader4 =
      needs_.keeps_language() && !module_.extensions.contains(Extension::arb_shader_texture_lod);
  if (!dialect_.is_es && has_gradients && !is_from_shader4) text_.put("ARB");
  arguments(call);
  // The comparison's result comes as a colour.
  if (!dialect_.is_es && sampler.is_shadow && call.type.is_scalar()) text_.put(".x");
}

}  // namespace esslc::glsl
