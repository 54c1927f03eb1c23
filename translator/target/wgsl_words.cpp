#include "translator/target/wgsl_words.h"

#include "translator/base/word_list.h"

namespace esslc {
namespace {

constexpr std::string_view wgsl_keywords =
    "NULL Self abstract active alias alignas alignof as asm asm_fragment async attribute auto "
    "await become binding_array break case cast catch class co_await co_return co_yield coherent "
    "column_major common compile compile_fragment concept const const_assert const_cast consteval "
    "constexpr constinit continue continuing crate debugger decltype default delete demote "
    "demote_to_helper diagnostic discard do dynamic_cast else enable enum explicit export extends "
    "extern external fallthrough false filter final finally fn for friend from fxgroup get goto "
    "groupshared highp if impl implements import inline instanceof interface layout let loop lowp "
    "macro macro_rules match mediump meta mod module move mut mutable namespace new nil noexcept "
    "noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator "
    "override package packoffset partition pass patch pixelfragment precise precision premerge "
    "priv protected pub public readonly ref regardless register reinterpret_cast require requires "
    "resource restrict return self set shared sizeof smooth snorm static static_assert "
    "static_cast std struct subroutine super switch target template this thread_local throw trait "
    "true try type typedef typeid typename typeof union unless unorm unsafe unsized use using var "
    "varying virtual volatile wgsl where while with writeonly yield ";

// The first three are the writer's own, for the entry point's inputs and outputs.
constexpr std::string_view wgsl_predeclared =
    "in out input function private uniform array bool f32 i32 u32 ptr sampler sampler_comparison "
    "texture_2d texture_2d_array texture_3d texture_cube texture_depth_2d texture_depth_2d_array "
    "texture_depth_cube vec2 vec2f vec2i vec2u vec3 vec3f vec3i vec3u vec4 vec4f vec4i vec4u "
    "mat2x2f mat2x3f mat2x4f mat3x2f mat3x3f mat3x4f mat4x2f mat4x3f mat4x4f all any atan2 "
    "bitcast clamp dpdx dpdy faceForward inverseSqrt max min round select transpose pack2x16float "
    "pack2x16snorm pack2x16unorm unpack2x16float unpack2x16snorm unpack2x16unorm "
    "textureDimensions textureLoad textureNumLayers textureNumLevels textureSample "
    "textureSampleBias textureSampleCompare textureSampleCompareLevel textureSampleGrad "
    "textureSampleLevel ";

}  // namespace

bool is_wgsl_keyword(std::string_view word) { return WordList<wgsl_keywords>::contains(word); }

bool is_wgsl_predeclared(std::string_view word) {
  return WordList<wgsl_predeclared>::contains(word);
}

}  // namespace esslc
