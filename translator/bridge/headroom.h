#pragma once

#include <cstddef>
#include <new>

namespace esslc {

// More than SPIRV-Cross and the validator take for each word of a module.
inline constexpr std::size_t cross_bytes_per_word = 256;

// Throws std::bad_alloc unless so much memory can be had. When an allocation fails, SPIRV-Cross
// calls std::terminate, and glslang may keep its lock, so neither is entered when memory is short.
inline void require_headroom(std::size_t bytes) {
  // Pages that are not touched cost nothing, and glibc maps a block this large by itself.
  constexpr std::size_t least = std::size_t{48} << 20U;
  ::operator delete(::operator new(least + bytes));
}

}  // namespace esslc
