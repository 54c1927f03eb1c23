#pragma once

#include <array>

#include <esslc/draw.h>

namespace esslc::draw {

// Thrown before any state has changed, and turned into a result at the C boundary.
struct Refusal {
  esslc_draw_error error = ESSLC_DRAW_NO_ERROR;
  std::array<char, 200> message{};
};

[[noreturn, gnu::cold, gnu::format(printf, 2, 3)]] void refuse(esslc_draw_error error,
                                                               const char* format, ...);

// Refuses, unless the context has the feature.
inline void require_feature(bool present, const char* feature) {
  if (!present) refuse(ESSLC_DRAW_INVALID_OPERATION, "this GL context lacks %s", feature);
}

}  // namespace esslc::draw
