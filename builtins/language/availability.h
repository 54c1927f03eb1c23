#pragma once

#include <esslc/enums.h>

#include "builtins/language/extensions.h"

namespace esslc {

enum class Stages : std::uint8_t { both, vertex, fragment };

// Where a built-in function or variable exists.
struct Availability {
  Versions versions = Versions::both;
  Stages stages = Stages::both;
  Extension extension = Extension::none;

  constexpr bool has_version(int version) const { return includes(versions, version); }
  constexpr bool has_stage(Stage stage) const {
    return stages == Stages::both || (stages == Stages::vertex) == (stage == Stage::vertex);
  }

  constexpr Availability in_vertex() const { return {versions, Stages::vertex, extension}; }
  constexpr Availability in_fragment() const { return {versions, Stages::fragment, extension}; }
  constexpr Availability with(Extension needed) const { return {versions, stages, needed}; }
};

inline constexpr Availability everywhere;
inline constexpr Availability only_100{Versions::essl100};
inline constexpr Availability only_300{Versions::essl300};
inline constexpr Availability vertex_100 = only_100.in_vertex();
inline constexpr Availability vertex_300 = only_300.in_vertex();
inline constexpr Availability fragment_100 = only_100.in_fragment();
inline constexpr Availability fragment_300 = only_300.in_fragment();

}  // namespace esslc
