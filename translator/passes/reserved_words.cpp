#include "translator/passes/reserved_words.h"

#include <array>
#include <cstddef>

namespace esslc::passes {
namespace {

// One line for each value of Reserved after `nowhere`, in its order. A space ends each word.
constexpr std::string_view words =
    "clamp uintBitsToFloat \n"

    "noise1 noise2 noise3 noise4 ftransform fma frexp ldexp average averageRounded "
    "absoluteDifference addSaturate subtractSaturate multiply32x16 countLeadingZeros "
    "countTrailingZeros min3 max3 mid3 packUnorm4x8 packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8 "
    "packDouble2x32 unpackDouble2x32 pack8 pack16 pack32 pack64 unpack8 unpack16 unpack32 "
    "uaddCarry usubBorrow umulExtended imulExtended bitfieldExtract bitfieldInsert bitfieldReverse "
    "bitCount findLSB findMSB dFdxFine dFdyFine dFdxCoarse dFdyCoarse fwidthFine fwidthCoarse "
    "texture1D texture1DProj texture1DLod texture1DProjLod texture2DRect texture2DRectProj "
    "texture2DGradARB texture2DProjGradARB textureCubeGradARB texture3DGradARB "
    "texture3DProjGradARB shadow1D shadow1DProj shadow1DLod shadow1DProjLod shadow2D shadow2DProj "
    "shadow2DLod shadow2DProjLod shadow2DGradARB shadow2DProjGradARB shadow2DRect shadow2DRectProj "
    "textureGather textureGatherOffset textureGatherOffsets textureQueryLod textureQueryLOD "
    "textureQueryLevels textureSamples imageSize imageSamples imageLoad imageStore imageAtomicAdd "
    "imageAtomicMin imageAtomicMax imageAtomicAnd imageAtomicOr imageAtomicXor imageAtomicExchange "
    "imageAtomicCompSwap atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange "
    "atomicCompSwap atomicCounter atomicCounterIncrement atomicCounterDecrement atomicCounterAdd "
    "atomicCounterSubtract atomicCounterMin atomicCounterMax atomicCounterAnd atomicCounterOr "
    "atomicCounterXor atomicCounterExchange atomicCounterCompSwap barrier memoryBarrier "
    "memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierShared memoryBarrierImage "
    "groupMemoryBarrier anyInvocation allInvocations allInvocationsEqual EmitVertex EndPrimitive "
    "EmitStreamVertex EndStreamPrimitive \n"

    "buffer precise row_major \n"

    "layout smooth noperspective shared coherent restrict readonly writeonly resource patch sample "
    "subroutine common partition active filter \n"

    "packed case centroid uint uvec2 uvec3 uvec4 atomic_uint mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 "
    "mat3x4 mat4x2 mat4x3 mat4x4 samplerExternalOES samplerCubeShadow sampler1DArrayShadow "
    "sampler2DArrayShadow sampler1DArray sampler2DArray samplerBuffer sampler2DMS "
    "sampler2DMSArray isampler1D isampler2D isampler3D isamplerCube isampler2DRect "
    "isampler1DArray isampler2DArray isamplerBuffer isampler2DMS isampler2DMSArray usampler1D "
    "usampler2D usampler3D usamplerCube usampler2DRect usampler1DArray usampler2DArray "
    "usamplerBuffer usampler2DMS usampler2DMSArray image1D image2D image3D imageCube image2DRect "
    "image1DArray image2DArray imageCubeArray imageBuffer image2DMS image2DMSArray iimage1D "
    "iimage2D iimage3D iimageCube iimage2DRect iimage1DArray iimage2DArray iimageCubeArray "
    "iimageBuffer iimage2DMS iimage2DMSArray uimage1D uimage2D uimage3D uimageCube uimage2DRect "
    "uimage1DArray uimage2DArray uimageCubeArray uimageBuffer uimage2DMS uimage2DMSArray "
    "image1DShadow image2DShadow image1DArrayShadow image2DArrayShadow \n"

    "dmat2 dmat3 dmat4 dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 dmat4x2 dmat4x3 dmat4x4 "
    "samplerCubeArrayShadow samplerCubeArray isamplerCubeArray usamplerCubeArray \n";

// The table holds offsets, not pointers, so that loading the library relocates nothing.
struct Slot {
  std::uint16_t offset = 0;
  std::uint8_t length = 0;
  Reserved where = Reserved::nowhere;
};

constexpr std::size_t slot_count = 2048;

constexpr std::size_t home_of(std::string_view word) {
  const auto at = [word](std::size_t index) { return std::size_t{std::uint8_t(word[index])}; };
  const std::size_t size = word.size();
  return (at(0) * 331 + at(size / 2) * 89 + at(size - 1) * 7 + size * 613) % slot_count;
}

constexpr auto slots = [] {
  std::array<Slot, slot_count> table{};
  std::uint8_t line = 1;
  std::size_t start = 0;
  for (std::size_t end = 0; end < words.size(); ++end) {
    if (words[end] > ' ') continue;
    if (words[end] == '\n') {
      ++line;
    } else {
      std::size_t index = home_of(words.substr(start, end - start));
      while (table[index].length != 0) index = (index + 1) % slot_count;
      table[index] = {std::uint16_t(start), std::uint8_t(end - start), Reserved{line}};
    }
    start = end + 1;
  }
  return table;
}();

}  // namespace

Reserved find_reserved(std::string_view word) {
  if (word.size() < 3) return Reserved::nowhere;
  for (std::size_t index = home_of(word);; index = (index + 1) % slot_count) {
    const Slot slot = slots[index];
    if (slot.length == 0 || std::string_view(&words[slot.offset], slot.length) == word) {
      return slot.where;
    }
  }
}

}  // namespace esslc::passes
