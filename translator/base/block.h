#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// Sixteen bytes at a time. GCC and clang turn their own vectors into SSE2, NEON or WebAssembly's
// SIMD. Any other compiler gets the same operations in standard C++, which ESSLC_STANDARD_BLOCKS
// asks for too, so that they can be tested.

namespace esslc {

inline constexpr unsigned block_size = 16;
static_assert(std::endian::native == std::endian::little);

#if (defined(__GNUC__) || defined(__clang__)) && !defined(ESSLC_STANDARD_BLOCKS)

using Block = unsigned char __attribute__((vector_size(block_size)));
using Matches = signed char __attribute__((vector_size(block_size)));  // each lane is 0 or -1
using Words = std::uint64_t __attribute__((vector_size(block_size)));

// Bit i is lane i.
[[gnu::always_inline]] inline unsigned bits_of(Matches matches) {
#if defined(__SSE2__) && !defined(__wasm__)
  using Chars = char __attribute__((vector_size(block_size)));
  return static_cast<unsigned>(__builtin_ia32_pmovmskb128(reinterpret_cast<Chars>(matches)));
#elif defined(__wasm_simd128__)
  return __builtin_wasm_bitmask_i8x16(matches);
#else
  const Words lanes = reinterpret_cast<Words>(matches) & 0x8040201008040201U;
  constexpr std::uint64_t sum_of_bytes = 0x0101010101010101U;
  return static_cast<unsigned>(lanes[0] * sum_of_bytes >> 56 | lanes[1] * sum_of_bytes >> 56 << 8);
#endif
}

[[gnu::always_inline]] inline Matches in_range(Block block, unsigned char low, unsigned char high) {
  // Moves the range to the bottom of the signed bytes, where one comparison tests both ends.
  const auto moved = reinterpret_cast<Matches>(block + static_cast<unsigned char>(128 - low));
  return moved < static_cast<signed char>(-127 + high - low);
}

#else

using Words = std::array<std::uint64_t, 2>;

struct Matches {
  unsigned bits;

  Matches operator|(Matches other) const { return {bits | other.bits}; }
  Matches operator&(Matches other) const { return {bits & other.bits}; }
  Matches operator~() const { return {bits ^ 0xFFFFU}; }
};

struct Block {
  std::array<unsigned char, block_size> lanes;

  template <class Test>
  Matches where(const Test& test) const {
    unsigned bits = 0;
    for (unsigned i = 0; i < block_size; ++i) bits |= (test(lanes[i], i) ? 1U : 0U) << i;
    return {bits};
  }

  Matches operator==(unsigned char byte) const {
    return where([byte](unsigned char lane, unsigned) { return lane == byte; });
  }
  Matches operator==(const Block& other) const {
    return where([&other](unsigned char lane, unsigned i) { return lane == other.lanes[i]; });
  }
  Block operator&(Block other) const {
    for (unsigned i = 0; i < block_size; ++i) other.lanes[i] &= lanes[i];
    return other;
  }
  Block operator|(unsigned char byte) const {
    Block result = *this;
    for (unsigned char& lane : result.lanes) lane |= byte;
    return result;
  }
};

inline unsigned bits_of(Matches matches) { return matches.bits; }

inline Matches in_range(Block block, unsigned char low, unsigned char high) {
  return block.where([=](unsigned char lane, unsigned) { return lane >= low && lane <= high; });
}

#endif

[[gnu::always_inline]] inline Block load_block(const char* text) {
  Block block;
  std::memcpy(&block, text, sizeof block);
  return block;
}

// The two halves of a 128-bit product, laid over each other.
[[gnu::always_inline]] inline std::uint64_t folded_product(std::uint64_t a, std::uint64_t b) {
#if defined(__SIZEOF_INT128__) && !defined(__wasm__) && !defined(ESSLC_STANDARD_BLOCKS)
  const __uint128_t product = static_cast<__uint128_t>(a) * b;
  return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
#else
  // Without its carries, which a hash can spare.
  const std::uint64_t high = (a >> 32) * (b >> 32) + ((a >> 32) * (b & UINT32_MAX) >> 32) +
                             ((a & UINT32_MAX) * (b >> 32) >> 32);
  return high ^ (a * b);
#endif
}

}  // namespace esslc
