#pragma once

#include <array>
#include <cstdio>

#include <esslc/draw.h>

// Lets GCC and clang check a format. To MinGW, plain `printf` means Microsoft's, which lacks %zu.
#if defined(__MINGW_PRINTF_FORMAT)
#define ESSLC_DRAW_REFUSES [[gnu::cold, gnu::format(__MINGW_PRINTF_FORMAT, 2, 3)]]
#elif defined(__GNUC__)
#define ESSLC_DRAW_REFUSES [[gnu::cold, gnu::format(printf, 2, 3)]]
#else
#define ESSLC_DRAW_REFUSES
#endif

namespace esslc::draw {

// Thrown before any state has changed, and turned into a result at the C boundary.
struct Refusal {
  esslc_draw_error error = ESSLC_DRAW_NO_ERROR;
  std::array<char, 200> message{};
};

[[noreturn]] ESSLC_DRAW_REFUSES void refuse(esslc_draw_error error, const char* format, ...);

// Refuses, unless the context has the feature.
inline void require_feature(bool present, const char* feature) {
  if (!present) refuse(ESSLC_DRAW_INVALID_OPERATION, "this GL context lacks %s", feature);
}

}  // namespace esslc::draw
