#pragma once

#include <esslc/enums.h>

#include "builtins/language/extensions.h"

namespace esslc {

enum class Stages : std::uint8_t { both, vertex, fragment };

// Where a built-in function or variable exists.
struct Availability {
  Versions versions = Versions::all;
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
// What ESSL 3.00 took from GLSL 1.30, and what all of GLSL shares with ESSL 1.00.
inline constexpr Availability modern{essl300_and_glsl(130)};
inline constexpr Availability classic{Versions::essl100 | Versions::desktop};
inline constexpr Availability desktop{Versions::desktop};
inline constexpr Availability fixed_function = desktop.with(Extension::compatibility);
inline constexpr Availability vertex_100 = only_100.in_vertex();
inline constexpr Availability vertex_300 = only_300.in_vertex();
inline constexpr Availability fragment_100 = only_100.in_fragment();
inline constexpr Availability fragment_300 = only_300.in_fragment();

// A part of the grammar or of the rules that only some versions have. An extension may give it to
// others.
struct Construct {
  Versions versions;
  Extension extension = Extension::none;
};

namespace constructs {

// Constructors, assignment, comparison, `length()`, results, and a size on the type.
inline constexpr Construct array_values{essl300_and_glsl(120)};
inline constexpr Construct unsized_arrays{essl300_and_glsl(110)};
inline constexpr Construct matrix_from_matrix{Versions::both | glsl_from(120)};
inline constexpr Construct implicit_conversions{glsl_from(120)};
inline constexpr Construct uniform_initialisers{glsl_from(120)};
inline constexpr Construct any_sampler_index{Versions::essl100 | only_version(110) |
                                             only_version(120)};
inline constexpr Construct nested_struct_definitions{only_version(110)};
inline constexpr Construct local_prototypes{only_version(110)};
inline constexpr Construct integer_operators{essl300_and_glsl(130), Extension::gpu_shader4};
inline constexpr Construct integer_interface{essl300_and_glsl(130), Extension::gpu_shader4};
inline constexpr Construct global_in_and_out{essl300_and_glsl(130)};
inline constexpr Construct uniform_blocks{essl300_and_glsl(140), Extension::uniform_buffer_object};
inline constexpr Construct block_instances{essl300_and_glsl(150)};
inline constexpr Construct struct_varyings{essl300_and_glsl(150)};
inline constexpr Construct varying_blocks{glsl_from(150)};
inline constexpr Construct array_attributes{glsl_from(150)};
inline constexpr Construct locations{essl300_and_glsl(330), Extension::explicit_attrib_location};

}  // namespace constructs

}  // namespace esslc
