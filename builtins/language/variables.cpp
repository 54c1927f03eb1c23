#include "builtins/language/variables.h"

namespace esslc {
namespace {

using Is = BuiltinVariable;
using enum Access;

constexpr Precision mediump = Precision::medium;
constexpr Precision lowp = Precision::low;
constexpr Precision highp = Precision::high;
constexpr Type vec2 = Type::vector(Base::floating, 2);
constexpr Type vec4 = Type::vector(Base::floating, 4);

constexpr Availability vertex = everywhere.in_vertex();
constexpr Availability fragment = everywhere.in_fragment();
constexpr Availability base_draws = vertex_300.with(Extension::base_vertex_base_instance);
constexpr Availability distances = only_300.with(Extension::clip_cull_distance);
constexpr Availability dual_source = fragment_100.with(Extension::blend_func_extended);
constexpr Availability samples = only_300.with(Extension::sample_variables);

constexpr VariableRow maximum(std::string_view name, int Limits::* limit,
                              Availability availability = everywhere) {
  return {name, availability, Is::none, constant, mediump, int_type, limit};
}

// clang-format off
constexpr VariableRow variable_table[] = {
    {"gl_Position", vertex, Is::position, out, highp, vec4},
    {"gl_PointSize", vertex_100, Is::point_size, out, mediump, float_type},
    {"gl_PointSize", vertex_300, Is::point_size, out, highp, float_type},
    {"gl_VertexID", vertex_300, Is::vertex_id, in, highp, int_type},
    {"gl_InstanceID", vertex_300, Is::instance_id, in, highp, int_type},
    {"gl_DrawID", vertex.with(Extension::multi_draw), Is::draw_id, in, highp, int_type},
    {"gl_BaseVertex", base_draws, Is::base_vertex, in, highp, int_type},
    {"gl_BaseInstance", base_draws, Is::base_instance, in, highp, int_type},
    {"gl_ViewID_OVR", only_300.with(Extension::multiview2), Is::view_id, in, highp, uint_type},
    {"gl_ClipDistance", distances, Is::clip_distance, varying, highp, float_type,
     &Limits::max_clip_distances},
    {"gl_CullDistance", distances, Is::cull_distance, varying, highp, float_type,
     &Limits::max_cull_distances},
    {"gl_DepthRange", everywhere, Is::depth_range, uniform, Precision::none, {}},

    {"gl_FragCoord", fragment_100, Is::frag_coord, in, mediump, vec4},
    {"gl_FragCoord", fragment_300, Is::frag_coord, in, highp, vec4},
    {"gl_FrontFacing", fragment, Is::front_facing, in, Precision::none, bool_type},
    {"gl_PointCoord", fragment, Is::point_coord, in, mediump, vec2},
    {"gl_FragColor", fragment_100, Is::frag_color, out, mediump, vec4},
    {"gl_FragData", fragment_100, Is::frag_data, out, mediump, vec4, &Limits::max_draw_buffers},
    {"gl_FragDepth", fragment_300, Is::frag_depth, out, highp, float_type},
    {"gl_FragDepthEXT", fragment_100.with(Extension::frag_depth), Is::frag_depth, out, highp,
     float_type},
    {"gl_SecondaryFragColorEXT", dual_source, Is::secondary_frag_color, out, mediump, vec4},
    {"gl_SecondaryFragDataEXT", dual_source, Is::secondary_frag_data, out, mediump, vec4,
     &Limits::max_dual_source_draw_buffers},
    {"gl_SampleID", samples.in_fragment(), Is::sample_id, in, lowp, int_type},
    {"gl_SamplePosition", samples.in_fragment(), Is::sample_position, in, mediump, vec2},
    {"gl_SampleMaskIn", samples.in_fragment(), Is::sample_mask_in, in, highp, int_type.array_of(1)},
    {"gl_SampleMask", samples.in_fragment(), Is::sample_mask, out, highp, int_type.array_of(1)},
    {"gl_NumSamples", samples, Is::num_samples, uniform, lowp, int_type},

    maximum("gl_MaxVertexAttribs", &Limits::max_vertex_attribs),
    maximum("gl_MaxVertexUniformVectors", &Limits::max_vertex_uniform_vectors),
    maximum("gl_MaxFragmentUniformVectors", &Limits::max_fragment_uniform_vectors),
    maximum("gl_MaxVertexTextureImageUnits", &Limits::max_vertex_texture_image_units),
    maximum("gl_MaxTextureImageUnits", &Limits::max_texture_image_units),
    maximum("gl_MaxCombinedTextureImageUnits", &Limits::max_combined_texture_image_units),
    maximum("gl_MaxDrawBuffers", &Limits::max_draw_buffers),
    maximum("gl_MaxVaryingVectors", &Limits::max_varying_vectors, only_100),
    maximum("gl_MaxVertexOutputVectors", &Limits::max_vertex_output_vectors, only_300),
    maximum("gl_MaxFragmentInputVectors", &Limits::max_fragment_input_vectors, only_300),
    maximum("gl_MinProgramTexelOffset", &Limits::min_program_texel_offset, only_300),
    maximum("gl_MaxProgramTexelOffset", &Limits::max_program_texel_offset, only_300),
    maximum("gl_MaxClipDistances", &Limits::max_clip_distances, distances),
    maximum("gl_MaxCullDistances", &Limits::max_cull_distances, distances),
    maximum("gl_MaxCombinedClipAndCullDistances", &Limits::max_combined_clip_and_cull_distances,
            distances),
    maximum("gl_MaxSamples", &Limits::max_samples, samples),
    maximum("gl_MaxDualSourceDrawBuffersEXT", &Limits::max_dual_source_draw_buffers,
            everywhere.with(Extension::blend_func_extended)),
};
// clang-format on
static_assert(std::size(variable_table) <= UINT8_MAX,
              "the name table holds a row's number in a byte");

}  // namespace

std::span<const VariableRow> variable_rows() { return variable_table; }

}  // namespace esslc
