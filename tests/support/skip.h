// Skips that ctest shows. doctest has none at run time, and counts an early return as a pass.
//
//   TEST_CASE("instances advance (needs instancing)") {
//     if (skips_without(features.divisors, "attribute divisors")) return;
//
// A run that has skipped anything, and failed nothing, ends as skipped. So that the other cases
// still show as passed, esslc_add_gpu_test runs those of each feature as a test of their own.
#pragma once

#include <cstdio>
#include <string_view>

namespace esslc::test {

inline constexpr int skip_exit_code = 77;
inline bool has_skipped = false;

// Whether `feature` is missing. If so, it says that, and the caller must leave out what needs it.
[[nodiscard]] inline bool skips_without(bool is_present, std::string_view feature) {
  if (is_present) return false;
  std::printf("skipped: the driver lacks %.*s\n", static_cast<int>(feature.size()), feature.data());
  has_skipped = true;
  return true;
}

}  // namespace esslc::test
