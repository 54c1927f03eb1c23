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
constexpr Availability base_draws =
    Availability{essl300_and_glsl(110)}.in_vertex().with(Extension::base_vertex_base_instance);
constexpr Availability distances = only_300.with(Extension::clip_cull_distance);
constexpr Availability dual_source = fragment_100.with(Extension::blend_func_extended);
constexpr Availability samples = only_300.with(Extension::sample_variables);

constexpr VariableRow maximum(std::string_view name, int Limits::* limit,
                              Availability availability = everywhere) {
  return {name, availability, Is::none, constant, mediump, int_type, limit};
}

constexpr Type vec3 = Type::vector(Base::floating, 3);
constexpr Type mat4 = Type::matrix(4, 4);
constexpr Availability essl{Versions::both};
constexpr Availability from_130{glsl_from(130)};
constexpr Availability from_150{glsl_from(150)};
constexpr Availability arb_draws = desktop.in_vertex().with(Extension::shader_draw_parameters);
constexpr Availability shader4_ids = desktop.in_vertex().with(Extension::gpu_shader4);

constexpr VariableRow components(std::string_view name, int Limits::* limit,
                                 Availability availability = desktop) {
  return {name, availability, Is::none, constant, highp, int_type, limit, 4};
}
constexpr VariableRow number(std::string_view name, std::uint32_t value,
                             Availability availability) {
  return {name, availability, Is::none, constant, highp, int_type, nullptr, value};
}
constexpr VariableRow state(std::string_view name, Type type) {
  return {name, fixed_function, Is::fixed_function, uniform, highp, type};
}
constexpr VariableRow states(std::string_view name, Type type) {
  return state(name, type.array_of(fixed_function_count));
}
constexpr VariableRow of_vertex(std::string_view name, Access access, Type type = vec4) {
  return {name, fixed_function.in_vertex(), Is::fixed_function, access, highp, type};
}
// An attribute of the vertex shader, and a varying of the fragment shader.
constexpr VariableRow colour(std::string_view name) {
  return {name, fixed_function, Is::fixed_function, in, highp, vec4};
}

// clang-format off
constexpr VariableRow variable_table[] = {
    {"gl_Position", vertex, Is::position, out, highp, vec4},
    {"gl_PointSize", vertex_100, Is::point_size, out, mediump, float_type},
    {"gl_PointSize", vertex, Is::point_size, out, highp, float_type},
    {"gl_VertexID", modern.in_vertex(), Is::vertex_id, in, highp, int_type},
    {"gl_VertexID", shader4_ids, Is::vertex_id, in, highp, int_type},
    {"gl_InstanceID", {essl300_and_glsl(140), Stages::vertex}, Is::instance_id, in, highp, int_type},
    {"gl_InstanceID", shader4_ids, Is::instance_id, in, highp, int_type},
    {"gl_InstanceID", shader4_ids.with(Extension::draw_instanced), Is::instance_id, in, highp, int_type},
    {"gl_InstanceIDARB", shader4_ids.with(Extension::draw_instanced), Is::instance_id, in, highp, int_type},
    {"gl_DrawIDARB", arb_draws, Is::draw_id, in, highp, int_type},
    {"gl_BaseVertexARB", arb_draws, Is::base_vertex, in, highp, int_type},
    {"gl_BaseInstanceARB", arb_draws, Is::base_instance, in, highp, int_type},
    {"gl_DrawID", vertex.with(Extension::multi_draw), Is::draw_id, in, highp, int_type},
    {"gl_BaseVertex", base_draws, Is::base_vertex, in, highp, int_type},
    {"gl_BaseInstance", base_draws, Is::base_instance, in, highp, int_type},
    {"gl_ViewID_OVR", only_300.with(Extension::multiview2), Is::view_id, in, highp, uint_type},
    {"gl_ClipDistance", distances, Is::clip_distance, varying, highp, float_type,
     &Limits::max_clip_distances},
    {"gl_ClipDistance", from_130, Is::clip_distance, varying, highp, float_type, &Limits::max_clip_distances},
    {"gl_CullDistance", distances, Is::cull_distance, varying, highp, float_type,
     &Limits::max_cull_distances},
    {"gl_DepthRange", everywhere, Is::depth_range, uniform, Precision::none, type_of(BuiltinStruct::depth_range)},

    {"gl_FragCoord", fragment_100, Is::frag_coord, in, mediump, vec4},
    {"gl_FragCoord", fragment, Is::frag_coord, in, highp, vec4},
    {"gl_FrontFacing", fragment, Is::front_facing, in, Precision::none, bool_type},
    {"gl_PointCoord", {Versions::both | glsl_from(120), Stages::fragment}, Is::point_coord, in, mediump, vec2},
    {"gl_FragColor", classic.in_fragment(), Is::frag_color, out, mediump, vec4},
    {"gl_FragData", classic.in_fragment(), Is::frag_data, out, mediump, vec4, &Limits::max_draw_buffers},
    {"gl_FragDepth", {essl300_and_glsl(110), Stages::fragment}, Is::frag_depth, out, highp, float_type},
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
    maximum("gl_MaxVertexUniformVectors", &Limits::max_vertex_uniform_vectors, essl),
    maximum("gl_MaxFragmentUniformVectors", &Limits::max_fragment_uniform_vectors, essl),
    maximum("gl_MaxVertexTextureImageUnits", &Limits::max_vertex_texture_image_units),
    maximum("gl_MaxTextureImageUnits", &Limits::max_texture_image_units),
    maximum("gl_MaxCombinedTextureImageUnits", &Limits::max_combined_texture_image_units),
    maximum("gl_MaxDrawBuffers", &Limits::max_draw_buffers),
    maximum("gl_MaxVaryingVectors", &Limits::max_varying_vectors, only_100),
    maximum("gl_MaxVertexOutputVectors", &Limits::max_vertex_output_vectors, only_300),
    maximum("gl_MaxFragmentInputVectors", &Limits::max_fragment_input_vectors, only_300),
    maximum("gl_MinProgramTexelOffset", &Limits::min_program_texel_offset, modern),
    maximum("gl_MaxProgramTexelOffset", &Limits::max_program_texel_offset, modern),
    maximum("gl_MaxClipDistances", &Limits::max_clip_distances, distances),
    maximum("gl_MaxClipDistances", &Limits::max_clip_distances, from_130),
    maximum("gl_MaxCullDistances", &Limits::max_cull_distances, distances),
    maximum("gl_MaxCombinedClipAndCullDistances", &Limits::max_combined_clip_and_cull_distances,
            distances),
    maximum("gl_MaxSamples", &Limits::max_samples, samples),
    maximum("gl_MaxDualSourceDrawBuffersEXT", &Limits::max_dual_source_draw_buffers,
            essl.with(Extension::blend_func_extended)),
    components("gl_MaxVertexUniformComponents", &Limits::max_vertex_uniform_vectors),
    components("gl_MaxFragmentUniformComponents", &Limits::max_fragment_uniform_vectors),
    components("gl_MaxVaryingFloats", &Limits::max_varying_vectors),
    components("gl_MaxVaryingComponents", &Limits::max_varying_vectors, from_130),
    components("gl_MaxVertexOutputComponents", &Limits::max_vertex_output_vectors, from_150),
    components("gl_MaxFragmentInputComponents", &Limits::max_fragment_input_vectors, from_150),
    number("gl_MaxGeometryInputComponents", 64, from_150),
    number("gl_MaxGeometryOutputComponents", 128, from_150),
    number("gl_MaxGeometryTextureImageUnits", 16, from_150),
    number("gl_MaxGeometryOutputVertices", 256, from_150),
    number("gl_MaxGeometryTotalOutputComponents", 1024, from_150),
    number("gl_MaxGeometryUniformComponents", 1024, from_150),
    number("gl_MaxGeometryVaryingComponents", 64, from_150),

    // The compatibility profile
    number("gl_MaxLights", fixed_function_count, fixed_function),
    number("gl_MaxClipPlanes", fixed_function_count, fixed_function),
    number("gl_MaxTextureUnits", fixed_function_count, fixed_function),
    number("gl_MaxTextureCoords", fixed_function_count, fixed_function),
    of_vertex("gl_Vertex", in),
    of_vertex("gl_Normal", in, vec3),
    of_vertex("gl_FogCoord", in, float_type),
    of_vertex("gl_MultiTexCoord0", in),
    of_vertex("gl_MultiTexCoord1", in),
    of_vertex("gl_MultiTexCoord2", in),
    of_vertex("gl_MultiTexCoord3", in),
    of_vertex("gl_MultiTexCoord4", in),
    of_vertex("gl_MultiTexCoord5", in),
    of_vertex("gl_MultiTexCoord6", in),
    of_vertex("gl_MultiTexCoord7", in),
    colour("gl_Color"),
    colour("gl_SecondaryColor"),
    of_vertex("gl_ClipVertex", out),
    of_vertex("gl_FrontColor", out),
    of_vertex("gl_BackColor", out),
    of_vertex("gl_FrontSecondaryColor", out),
    of_vertex("gl_BackSecondaryColor", out),
    {"gl_TexCoord", fixed_function, Is::fixed_function, varying, highp, vec4.array_of(unknown_length)},
    {"gl_FogFragCoord", fixed_function, Is::fixed_function, varying, highp, float_type},
    state("gl_ModelViewMatrix", mat4),
    state("gl_ModelViewMatrixInverse", mat4),
    state("gl_ModelViewMatrixTranspose", mat4),
    state("gl_ModelViewMatrixInverseTranspose", mat4),
    state("gl_ProjectionMatrix", mat4),
    state("gl_ProjectionMatrixInverse", mat4),
    state("gl_ProjectionMatrixTranspose", mat4),
    state("gl_ProjectionMatrixInverseTranspose", mat4),
    state("gl_ModelViewProjectionMatrix", mat4),
    state("gl_ModelViewProjectionMatrixInverse", mat4),
    state("gl_ModelViewProjectionMatrixTranspose", mat4),
    state("gl_ModelViewProjectionMatrixInverseTranspose", mat4),
    states("gl_TextureMatrix", mat4),
    states("gl_TextureMatrixInverse", mat4),
    states("gl_TextureMatrixTranspose", mat4),
    states("gl_TextureMatrixInverseTranspose", mat4),
    state("gl_NormalMatrix", Type::matrix(3, 3)),
    state("gl_NormalScale", float_type),
    states("gl_ClipPlane", vec4),
    states("gl_TextureEnvColor", vec4),
    states("gl_EyePlaneS", vec4),
    states("gl_EyePlaneT", vec4),
    states("gl_EyePlaneR", vec4),
    states("gl_EyePlaneQ", vec4),
    states("gl_ObjectPlaneS", vec4),
    states("gl_ObjectPlaneT", vec4),
    states("gl_ObjectPlaneR", vec4),
    states("gl_ObjectPlaneQ", vec4),
    state("gl_Point", type_of(BuiltinStruct::point)),
    state("gl_FrontMaterial", type_of(BuiltinStruct::material)),
    state("gl_BackMaterial", type_of(BuiltinStruct::material)),
    states("gl_LightSource", type_of(BuiltinStruct::light_source)),
    state("gl_LightModel", type_of(BuiltinStruct::light_model)),
    state("gl_FrontLightModelProduct", type_of(BuiltinStruct::light_model_products)),
    state("gl_BackLightModelProduct", type_of(BuiltinStruct::light_model_products)),
    states("gl_FrontLightProduct", type_of(BuiltinStruct::light_products)),
    states("gl_BackLightProduct", type_of(BuiltinStruct::light_products)),
    state("gl_Fog", type_of(BuiltinStruct::fog)),
};
// clang-format on
static_assert(std::size(variable_table) <= UINT8_MAX,
              "the name table holds a row's number in a byte");

}  // namespace

std::span<const VariableRow> variable_rows() { return variable_table; }

std::string_view fields_of(BuiltinStruct which) {
  static constexpr std::string_view fields[] = {
      "float near float far float diff ",

      ("float size float sizeMin float sizeMax float fadeThresholdSize "
       "float distanceConstantAttenuation float distanceLinearAttenuation "
       "float distanceQuadraticAttenuation "),

      "vec4 emission vec4 ambient vec4 diffuse vec4 specular float shininess ",

      ("vec4 ambient vec4 diffuse vec4 specular vec4 position vec4 halfVector vec3 spotDirection "
       "float spotExponent float spotCutoff float spotCosCutoff float constantAttenuation "
       "float linearAttenuation float quadraticAttenuation "),

      "vec4 ambient ",
      "vec4 sceneColor ",
      "vec4 ambient vec4 diffuse vec4 specular ",
      "vec4 color float density float start float end float scale ",
  };
  return fields[static_cast<int>(which) - 1];
}

}  // namespace esslc
