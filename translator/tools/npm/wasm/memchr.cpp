// Replaces the C library's memchr, which has no SIMD. Most searches of a string come here.

#include <bit>
#include <cstddef>

#include "translator/base/block.h"

extern "C" void* memchr(const void* bytes, int wanted, std::size_t size) {
  using esslc::block_size;
  const auto byte = static_cast<unsigned char>(wanted);
  auto* at = const_cast<char*>(static_cast<const char*>(bytes));
  for (; size >= block_size; at += block_size, size -= block_size) {
    if (const unsigned hits = esslc::bits_of(esslc::load_block(at) == byte)) {
      return at + std::countr_zero(hits);
    }
  }
  for (; size != 0; ++at, --size) {
    if (static_cast<unsigned char>(*at) == byte) return at;
  }
  return nullptr;
}
