#pragma once

#include <string>

namespace esslc {

// A version of GLSL or of ESSL.
struct Dialect {
  int version = 100;
  bool is_es = false;

  // `attribute`, `varying`, gl_FragColor and texture2D, and no true integers.
  constexpr bool is_legacy() const { return version == 100 || version == 120; }
  // Constructors, assignment and comparison of whole arrays.
  constexpr bool has_array_values() const { return version != 100; }

  constexpr bool operator==(const Dialect&) const = default;
};

// "ESSL 1.00", "GLSL 3.30".
std::string name_of(Dialect dialect);

}  // namespace esslc
