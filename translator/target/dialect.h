#pragma once

#include <string>
#include "builtins/language/versions.h"

namespace esslc {

// A version of GLSL or of ESSL.
struct Dialect {
  int version = 100;
  bool is_es = false;

  // `attribute`, `varying`, gl_FragColor and texture2D, and no true integers.
  constexpr bool is_legacy() const { return version <= 120; }
  // Constructors, assignment and comparison of whole arrays.
  constexpr bool has_array_values() const { return version >= 120; }

  // `in` and `out` blocks.
  constexpr bool has_varying_blocks() const { return !is_es && version >= 150; }

  constexpr bool operator==(const Dialect&) const = default;
};

// "ESSL 1.00", "GLSL 3.30".
std::string name_of(Dialect dialect);

constexpr Dialect dialect_of(int version) { return {version, !is_desktop_version(version)}; }

}  // namespace esslc
