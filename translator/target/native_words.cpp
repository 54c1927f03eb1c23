#include "translator/target/native_words.h"

#include <algorithm>

#include "translator/base/word_list.h"
#include "translator/target/target.h"

namespace esslc {
namespace {

// C++'s keywords, and GLSL's later ones, many of which HLSL shares.
constexpr std::string_view common_words =
    "NULL active asm atomic_uint auto buffer case cast catch centroid char class coherent common "
    "const_cast default delete dynamic_cast enum explicit export extern external filter fixed flat "
    "friend goto inline input interface layout main mutable namespace new noinline noperspective "
    "operator output partition patch precise private protected public readonly register "
    "reinterpret_cast resource restrict sample sampler shared signed sizeof smooth static "
    "static_cast subroutine superp switch template texture this throw try typedef typename union "
    "unsigned using virtual volatile writeonly ";

// The built-in functions that both languages have, or that SPIRV-Cross defines.
constexpr std::string_view common_functions =
    "abs acos acosh all any asin asinh atan atan2 atanh ceil clamp cos cosh cross degrees "
    "determinant distance dot exp exp2 faceforward floor fma fmod frexp fwidth inverse isfinite "
    "isinf isnan ldexp length log log10 log2 max min mod modf normalize pow radians reflect "
    "refract round rsqrt saturate sign sin sincos sinh smoothstep sqrt step tan tanh transpose "
    "trunc ";

constexpr std::string_view hlsl_words =
    "AppendStructuredBuffer BlendState Buffer ByteAddressBuffer CompileShader ComputeShader "
    "ConstantBuffer ConsumeStructuredBuffer DepthStencilState DepthStencilView DomainShader "
    "GeometryShader HullShader InputPatch LineStream OutputPatch PixelShader PointStream RWBuffer "
    "RWByteAddressBuffer RWStructuredBuffer RWTexture1D RWTexture1DArray RWTexture2D "
    "RWTexture2DArray RWTexture3D RasterizerState RenderTargetView SamplerComparisonState "
    "SamplerState StructuredBuffer SubpassInput SubpassInputMS Texture Texture1D Texture1DArray "
    "Texture2D Texture2DArray Texture2DMS Texture2DMSArray Texture3D TextureBuffer TextureCube "
    "TextureCubeArray TriangleStream VertexShader asm_fragment cbuffer column_major compile "
    "compile_fragment decl frag_main fxgroup globallycoherent groupshared indices line lineadj "
    "linear matrix nointerpolation packoffset pass payload pixelfragment pixelshader point "
    "row_major sampler1D sampler3D samplerCUBE sampler_state snorm stage_input stage_output "
    "stateblock stateblock_state string tbuffer technique technique10 technique11 texture2D "
    "triangle triangleadj unorm vector vert_main vertexfragment vertexshader vertices ";

// DXC's own namespaces, types, constants and keywords.
constexpr std::string_view dxc_words =
    "ALL_MEMORY BARRIER_SEMANTIC_FLAG BuiltInTriangleIntersectionAttributes "
    "CANDIDATE_NON_OPAQUE_TRIANGLE CANDIDATE_PROCEDURAL_PRIMITIVE CANDIDATE_TYPE "
    "COMMITTED_NOTHING COMMITTED_PROCEDURAL_PRIMITIVE_HIT COMMITTED_STATUS COMMITTED_TRIANGLE_HIT "
    "DEVICE_SCOPE DispatchNodeInputRecord EmptyNodeInput EmptyNodeOutput EmptyNodeOutputArray "
    "FeedbackTexture2D FeedbackTexture2DArray GROUP_SCOPE GROUP_SHARED_MEMORY GROUP_SYNC "
    "GroupNodeInputRecords GroupNodeOutputRecords MEMORY_TYPE_FLAG NODE_INPUT_MEMORY "
    "NODE_OUTPUT_MEMORY NodeOutput NodeOutputArray RWDispatchNodeInputRecord "
    "RWGroupNodeInputRecords RWTexture2DMS RWTexture2DMSArray RWThreadNodeInputRecord "
    "RasterizerOrderedBuffer RasterizerOrderedByteAddressBuffer RasterizerOrderedStructuredBuffer "
    "RasterizerOrderedTexture1D RasterizerOrderedTexture1DArray RasterizerOrderedTexture2D "
    "RasterizerOrderedTexture2DArray RasterizerOrderedTexture3D RayDesc RayQuery "
    "RaytracingAccelerationStructure ResourceDescriptorHeap SamplerDescriptorHeap Technique "
    "ThreadNodeInputRecord ThreadNodeOutputRecords UAV_MEMORY dx hlsl int8_t4_packed primitives "
    "reordercoherent std uint8_t4_packed vk ";

constexpr std::string_view hlsl_functions =
    "EvaluateAttributeAtCentroid EvaluateAttributeAtSample EvaluateAttributeCentroid "
    "EvaluateAttributeSnapped abort asdouble asfloat asint asuint clip countbits ddx ddx_coarse "
    "ddx_fine ddy ddy_coarse ddy_fine dst errorf f16tof32 f32tof16 firstbithigh firstbitlow frac "
    "lerp lit mad msad4 mul noise printf rcp reversebits select tex1D tex2D tex2Dbias tex2Dgrad "
    "tex2Dlod tex2Dproj tex3D texCUBE ";

// Those of its intrinsics that start with a small letter, and that no output calls.
constexpr std::string_view dxc_functions =
    "and asfloat16 asint16 asuint16 dot2add dot4add_i8packed dot4add_u8packed isnormal or "
    "pack_clamp_s8 pack_clamp_u8 pack_s8 pack_u8 source_mark tex1Dbias tex1Dgrad tex1Dlod "
    "tex1Dproj "
    "tex3Dbias tex3Dgrad tex3Dlod tex3Dproj texCUBEbias texCUBEgrad texCUBElod texCUBEproj "
    "unpack_s8s16 unpack_s8s32 unpack_u8u16 unpack_u8u32 ";

constexpr std::string_view msl_words =
    "INFINITY MAXFLOAT MAXHALF NAN STATIC_DATA_TRACEPOINT STATIC_DATA_TRACEPOINT_V "
    "VARIABLE_TRACEPOINT access alignas alignof and and_eq array as_type assert bias bitand bitor "
    "char16_t char32_t compl compute constant constexpr decltype depth2d depth2d_array depthcube "
    "device fast fragment gradient2d gradient3d gradientcube interpolant interpolation kernel "
    "level main0 main0_in main0_out matrix metal min_lod_clamp noexcept not not_eq nullptr or "
    "or_eq ptrdiff_t simd size_t static_assert texture2d texture2d_array texture3d texturecube "
    "thread thread_local threadgroup typeid vec vertex wchar_t xor xor_eq ";

constexpr std::string_view msl_macro_families =
    "CHAR DBL FLT FP HALF HUGE INT LONG M METAL SCHAR SHRT UCHAR UINT ULONG USHRT ";

constexpr std::string_view msl_functions =
    "absdiff addsat clz copysign cospi ctz dfdx dfdy discard_fragment distance_squared divide "
    "exp10 extract_bits fabs fdim fmax fmax3 fmedian3 fmin fmin3 fract get_sample_position hadd "
    "ilogb insert_bits is_function_constant_defined isnormal isordered isunordered length_squared "
    "mad24 madhi madsat max3 median3 min3 mix mul24 mulhi nextafter pack_float_to_snorm2x16 "
    "pack_float_to_unorm2x16 popcount powr quad_broadcast reverse_bits rhadd rint rotate select "
    "signbit sinpi subsat tanpi unpack_snorm2x16_to_float unpack_unorm2x16_to_float ";

constexpr std::string_view scalar_types =
    "bool char double dword float float16_t float32_t float64_t half int int16_t int32_t int64_t "
    "int8_t long "
    "min10float min12int min16float min16int min16uint short uchar uint uint16_t uint32_t "
    "uint64_t uint8_t ulong ushort ";

// float, half3, packed_float3, int2x4.
bool is_type(std::string_view name) {
  const auto ends_in_size = [&name] {
    return name.size() > 2 && name.back() >= '1' && name.back() <= '4';
  };
  if (name.starts_with("packed_")) name.remove_prefix(7);
  if (ends_in_size() && name[name.size() - 2] == 'x') name.remove_suffix(2);
  if (ends_in_size()) name.remove_suffix(1);
  return WordList<scalar_types>::contains(name);
}

// SPIRV-Cross makes such names as _12, _m0, _image_sampler, imageSmplr and spvInverse. It also
// drops the underscore of `block._member` when it joins the two.
bool is_generated(std::string_view name) {
  return name.starts_with('_') || name.starts_with("spv") || name.starts_with("SPIRV_Cross") ||
         name.ends_with("Smplr");
}

// Metal's limits and constants come in families: FLT_MAX, SHRT_MIN, M_PI_H.
bool is_metal_macro(std::string_view name) {
  const std::string_view family = name.substr(0, name.find('_'));
  return family.size() < name.size() && WordList<msl_macro_families>::contains(family);
}

bool is_dxc_word(std::string_view name) {
  constexpr std::string_view families[] = {"HIT_KIND_", "RAYTRACING_PIPELINE_FLAG", "RAY_FLAG",
                                           "SAMPLER_FEEDBACK_", "STATE_OBJECT_FLAG"};
  return WordList<dxc_words>::contains(name) ||
         std::ranges::any_of(families, [&](auto family) { return name.starts_with(family); });
}

bool is_reserved_in_both(std::string_view name) {
  return WordList<common_words>::contains(name) || WordList<common_functions>::contains(name) ||
         is_type(name) || is_generated(name);
}

bool is_reserved(ReservedWords words, std::string_view name) {
  switch (words) {
    case ReservedWords::hlsl:
      return WordList<hlsl_words>::contains(name) || WordList<hlsl_functions>::contains(name) ||
             is_dxc_word(name) || is_reserved_in_both(name);
    case ReservedWords::msl:
      return WordList<msl_words>::contains(name) || WordList<msl_functions>::contains(name) ||
             is_metal_macro(name) || is_reserved_in_both(name);
    default: return false;
  }
}

}  // namespace

void rename_if_reserved(std::string& name, Target target) {
  if (!name.empty() && is_reserved(row_of(target).reserved_words, name)) {
    name.insert(0, name.front() == '_' ? "esslc" : "esslc_");
  }
}

void rename_function_if_reserved(std::string& name, Target target) {
  rename_if_reserved(name, target);
  if (name.empty() || row_of(target).reserved_words != ReservedWords::hlsl) return;
  // Each shader model adds intrinsics like InstanceID and WaveActiveSum, so no list would last.
  const bool is_camel_case = name[0] >= 'A' && name[0] <= 'Z' && name.find('_') == name.npos;
  if (is_camel_case || WordList<dxc_functions>::contains(name)) name += '_';
}

}  // namespace esslc
