// Stands in for the parts of the C library that are slow or large.

#include <bit>
#include <cstddef>

#include "translator/base/block.h"

// JavaScript has these already, and their tables do not compress. Folding rounds each result to a
// float, so a difference in a double's last bit does not show. It would in `pow`, whose exact
// result can lie halfway between two floats.
#define ESSLC_FROM_JAVASCRIPT(name)                                                                \
  extern "C" [[clang::import_module("Math"), clang::import_name(#name)]] double js_##name(double); \
  extern "C" double name(double x) { return js_##name(x); }

ESSLC_FROM_JAVASCRIPT(sin)
ESSLC_FROM_JAVASCRIPT(cos)
ESSLC_FROM_JAVASCRIPT(tan)
ESSLC_FROM_JAVASCRIPT(asin)
ESSLC_FROM_JAVASCRIPT(acos)
ESSLC_FROM_JAVASCRIPT(atan)
ESSLC_FROM_JAVASCRIPT(sinh)
ESSLC_FROM_JAVASCRIPT(cosh)
ESSLC_FROM_JAVASCRIPT(tanh)
ESSLC_FROM_JAVASCRIPT(asinh)
ESSLC_FROM_JAVASCRIPT(acosh)
ESSLC_FROM_JAVASCRIPT(atanh)
ESSLC_FROM_JAVASCRIPT(exp)
ESSLC_FROM_JAVASCRIPT(log)
ESSLC_FROM_JAVASCRIPT(log2)

// The C library's has no SIMD, and most searches of a string come here.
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
