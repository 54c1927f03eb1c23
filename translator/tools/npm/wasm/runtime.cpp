// Stands in for the parts of the C library that are slow or large.

#include <bit>
#include <cstddef>
#include <cstdint>

#include "translator/base/block.h"
#include "translator/tools/npm/wasm/channel.h"

// JavaScript has these already, and their tables do not compress. Folding rounds each result to a
// float, so a difference in a double's last bit does not show.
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

extern "C" [[clang::import_module("Math"), clang::import_name("pow")]] double js_pow(double,
                                                                                     double);

// The exact result can lie halfway between two floats, where the last bit would show. Rounding the
// last three bits away restores such a result.
extern "C" double pow(double x, double y) {
  if (x == 1 || (x == -1 && __builtin_isinf(y))) return 1;  // NaN in JavaScript
  const auto bits = std::bit_cast<std::uint64_t>(js_pow(x, y));
  return std::bit_cast<double>((bits + 4) & ~std::uint64_t{7});
}

extern "C" double exp2(double x) { return pow(2, x); }

// NaN unless the whole text is a decimal number.
ESSLC_IMPORT("readDecimal") double js_read_decimal(const char* text, bool rounds_to_float);

namespace {

// Unlike the C library, this takes the whole text or none of it, which is all that its callers ask.
double read_decimal(const char* text, char** end, bool rounds_to_float) {
  const double value = js_read_decimal(text, rounds_to_float);
  *end = const_cast<char*>(text) + (__builtin_isnan(value) ? 0 : __builtin_strlen(text));
  return value;
}

}  // namespace

extern "C" double strtod(const char* text, char** end) { return read_decimal(text, end, false); }

// It lies in one object file with the others, so the C library's would clash with them.
extern "C" long double strtold(const char* text, char** end) { return strtod(text, end); }

extern "C" float strtof(const char* text, char** end) {
  return static_cast<float>(read_decimal(text, end, true));
}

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
