#include "translator/target/glsl_words.h"

#include "translator/base/word_list.h"

namespace esslc {
namespace {

// One line for each value of Reserved after `nowhere`, in its order. A space ends each word.
constexpr std::string_view words =
    "clamp uintBitsToFloat \n"

    "noise1 noise2 noise3 noise4 ftransform fma frexp ldexp min3 max3 mid3 packUnorm4x8 "
    "packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8 "
    "packDouble2x32 unpackDouble2x32 pack8 pack16 pack32 pack64 unpack8 unpack16 unpack32 "
    "uaddCarry usubBorrow umulExtended imulExtended bitfieldExtract bitfieldInsert bitfieldReverse "
    "bitCount findLSB findMSB dFdxFine dFdyFine dFdxCoarse dFdyCoarse fwidthFine fwidthCoarse "
    "texture1D texture1DProj texture1DLod texture1DProjLod texture2DRect texture2DRectProj "
    "texture2DGradARB texture2DProjGradARB textureCubeGradARB texture3DGradARB "
    "texture3DProjGradARB shadow1D shadow1DProj shadow1DLod shadow1DProjLod shadow2D shadow2DProj "
    "shadow2DLod shadow2DProjLod shadow2DGradARB shadow2DProjGradARB shadow2DRect shadow2DRectProj "
    "textureGather textureGatherOffsets textureQueryLod textureQueryLOD "
    "textureQueryLevels textureSamples imageSize imageSamples imageLoad imageStore imageAtomicAdd "
    "imageAtomicMin imageAtomicMax imageAtomicAnd imageAtomicOr imageAtomicXor imageAtomicExchange "
    "imageAtomicCompSwap atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange "
    "atomicCompSwap atomicCounter atomicCounterIncrement atomicCounterDecrement atomicCounterAdd "
    "atomicCounterSubtract atomicCounterMin atomicCounterMax atomicCounterAnd atomicCounterOr "
    "atomicCounterXor atomicCounterExchange atomicCounterCompSwap barrier "
    "memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierShared memoryBarrierImage "
    "groupMemoryBarrier anyInvocation allInvocations allInvocationsEqual EmitVertex EndPrimitive "
    "EmitStreamVertex EndStreamPrimitive \n"

    "average averageRounded absoluteDifference addSaturate subtractSaturate multiply32x16 "
    "countLeadingZeros countTrailingZeros textureGatherOffset memoryBarrier controlBarrier "
    "beginInvocationInterlockARB endInvocationInterlockARB debugPrintfEXT helperInvocationEXT \n"

    "buffer precise row_major pervertexEXT pervertexNV \n"

    "layout smooth noperspective shared coherent restrict readonly writeonly resource patch sample "
    "subroutine devicecoherent queuefamilycoherent workgroupcoherent subgroupcoherent "
    "shadercallcoherent nonprivate \n"

    "active common filter partition case centroid uint uvec2 uvec3 uvec4 atomic_uint mat2x2 mat2x3 "
    "mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 samplerExternalOES samplerCubeShadow "
    "sampler1DArrayShadow sampler2DArrayShadow sampler1DArray sampler2DArray samplerBuffer "
    "sampler2DMS sampler2DMSArray isampler1D isampler2D isampler3D isamplerCube isampler2DRect "
    "isampler1DArray isampler2DArray isamplerBuffer isampler2DMS isampler2DMSArray usampler1D "
    "usampler2D usampler3D usamplerCube usampler2DRect usampler1DArray usampler2DArray "
    "usamplerBuffer usampler2DMS usampler2DMSArray image1D image2D image3D imageCube image1DArray "
    "image2DArray imageBuffer iimage1D iimage2D iimage3D iimageCube iimage1DArray iimage2DArray "
    "iimageBuffer uimage1D uimage2D uimage3D uimageCube uimage1DArray uimage2DArray uimageBuffer "
    "image1DShadow image2DShadow image1DArrayShadow image2DArrayShadow \n"

    "dmat2 dmat3 dmat4 dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 dmat4x2 dmat4x3 dmat4x4 "
    "samplerCubeArrayShadow samplerCubeArray isamplerCubeArray usamplerCubeArray packed "
    "image2DRect imageCubeArray image2DMS image2DMSArray iimage2DRect iimageCubeArray iimage2DMS "
    "iimage2DMSArray uimage2DRect uimageCubeArray uimage2DMS uimage2DMSArray \n";

}  // namespace

Reserved find_reserved(std::string_view word) {
  const std::optional<std::size_t> offset = WordList<words>::offset_of(word);
  if (!offset) return Reserved::nowhere;
  std::uint8_t line = 1;
  for (std::size_t end = words.find('\n'); end < *offset; end = words.find('\n', end + 1)) ++line;
  return Reserved{line};
}

}  // namespace esslc
