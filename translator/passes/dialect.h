#pragma once

#include <string>

#include <esslc/enums.h>

namespace esslc::passes {

// The language that a target stands for. SPIR-V, and what is made from it, has version 0.
struct Dialect {
  int version = 0;
  bool is_es = false;

  constexpr bool is_text() const { return version != 0; }
  constexpr bool is_desktop() const { return is_text() && !is_es; }
  // `attribute`, `varying`, gl_FragColor and texture2D, and no true integers.
  constexpr bool is_legacy() const { return version == 100 || version == 120; }
  // Constructors, assignment and comparison of whole arrays.
  constexpr bool has_array_values() const { return version != 100; }

  constexpr bool operator==(const Dialect&) const = default;
};

constexpr Dialect dialect_of(Target target, int source_version) {
  switch (target) {
    case Target::essl: return {source_version, true};
    case Target::essl100: return {100, true};
    case Target::essl300: return {300, true};
    case Target::glsl120: return {120};
    case Target::glsl150: return {150};
    case Target::glsl330: return {330};
    case Target::glsl410: return {410};
    case Target::glsl460: return {460};
    default: return {};
  }
}

// "ESSL 1.00", "GLSL 3.30".
std::string name_of(Dialect dialect);

}  // namespace esslc::passes
