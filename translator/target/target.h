#pragma once

// One row for each target. The rest of the compiler asks the row, and not which target it has.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include <esslc/enums.h>

#include "translator/base/enum_set.h"
#include "translator/target/dialect.h"

namespace esslc {

// How the output is made.
enum class Family : std::uint8_t {
  glsl,            // by the GLSL writer; the driver assigns locations and bindings
  spirv,           // by the SPIR-V writer
  cross_compiled,  // by SPIRV-Cross, from the SPIR-V writer's module
  wgsl,            // by the WGSL writer
};

// What ESSL 3.00 or OpenGL has and a target lacks. A pass fills the gap, or reports it.
// emit/glsl/capabilities.h has those gaps of GLSL's dialects that no pass is concerned with.
enum class Gap : std::uint8_t {
  array_values,         // constructors, assignment and comparison of whole arrays
  true_integers,        // int attributes, and `clamp` of an int
  operand_order,        // evaluating operands from left to right
  declared_outputs,     // fragment outputs other than gl_FragColor and gl_FragData
  output_locations,     // layout(location) on those, without an extension
  samplers_in_structs,  // and arrays of samplers as arguments
  composite_varyings,   // varyings that are matrices or structs
  shared_locations,     // several varyings in one location
  precisions,           // lowp and mediump
  row_major_matrices,
  draw_parameters,  // built-in values for gl_DrawID, gl_BaseVertex and gl_BaseInstance
  view_index,       // a built-in value for gl_ViewID_OVR
  sized_points,     // gl_PointSize and gl_PointCoord
  sample_position,
  desktop_textures,         // 1D, buffer and multisample textures, which desktop GLSL has
  line_shadows,             // 1D depth textures
  integer_sampling,         // `texture` and its kin on an isampler or a usampler
  shadow_levels,            // a level, a bias or gradients in a shadow look-up
  projective_look_ups,      // textureProj and its kin
  indexed_writes,           // writing to a component or a column that a variable picks
  inverse_hyperbolics,      // asinh, acosh and atanh
  composite_interface,      // any array among the inputs and outputs, and matrix attributes
  interpolation_functions,  // interpolateAtCentroid and its kin
  cull_distances,
  clip_distance_inputs,  // gl_ClipDistance in the fragment shader
  continue_in_switch,
  bools_in_structs,
  constant_array_fields,  // a constant array among the arguments of a struct's constructor
  wrapping_integers,      // signed arithmetic that may overflow
  non_finite_tests,       // isnan and isinf, which a compiler may take to be false
  std140_types,           // in a buffer: bools, and 16-byte strides for what is smaller than a vec3
  nested_effects,         // assignments, `++`, `,` and a lazy `?:` within expressions; `do` loops
  swizzle_writes,         // writing to several components at once, and `++` of any but an integer
  fall_through,           // from one case to the next, and one scope for all the cases
  writable_parameters,    // assigning to an `in` parameter
  converting_constructors,  // those that convert, drop or regroup components, or make a diagonal
  composite_operators,  // `==` on more than a scalar, most of those on matrices, and mixed operands
  glsl_functions,       // mod, inverse, isnan and others; a scalar where a function takes a vector
  undefined_constants,  // infinity, NaN, and constant operands that make a result undefined
};

using Gaps = EnumSet<Gap, std::uint64_t>;

// Where a target or its API does otherwise than OpenGL.
enum class Convention : std::uint8_t {
  depth_from_zero,          // clip space has z from 0 to w, not from -w
  unclamped_frag_depth,     // a written depth outside 0 to 1 is undefined
  first_row_at_top,         // the framebuffer's first row is at y = 1, not at y = -1
  point_coord_along_rows,   // gl_PointCoord.y grows with gl_FragCoord.y
  undefined_point_size,     // a point has no size unless the shader gives it one
  vertex_id_from_zero,      // the vertex's index leaves out the draw's first vertex
  instance_id_from_base,    // the instance's index includes the draw's base instance
  offsets_in_sixteenths,    // interpolateAtOffset counts whole sixteenths of a pixel
  discard_continues,        // `discard` is no jump: the function must still return
  discard_demotes,          // and running on is harmless, and keeps the neighbours' derivatives
  tight_buffers,            // a buffer's members are packed more tightly than by std140
  unscoped_buffers,         // a buffer's members are globals, named after the buffer
  base_instance_from_host,  // no built-in value has the draw's base instance
  zeroed_variables,         // every variable starts at zero
  one_namespace,   // functions, structs and globals share one, whatever their order: no overloads
  samplers_apart,  // a texture and its sampler have a binding each, as has each of an array
  unguarded_fetches,        // a texel outside the texture may be any, where WebGL gives zero
  standard_samples,         // a pixel has 1 or 4 samples, at places that never vary
  integer_cubes_as_layers,  // a cube of integers is bound as an array of six layers
  shadow_levels_by_fetch,   // past level 0, a shadow look-up fetches and compares texels itself
  ordered_signatures,       // the stages' inputs and outputs match by order, built-in ones too
};

// The words that a user's name must keep clear of.
enum class ReservedWords : std::uint8_t { none, glsl, hlsl, msl, wgsl };

// How many resources one stage can have, in an API that binds them to numbered slots.
struct SlotLimits {
  std::string_view api;
  std::uint32_t buffers;
  std::uint32_t samplers;
};

struct TargetRow {
  std::string_view name;      // on the command line
  std::string_view language;  // in messages
  std::string_view suffix;    // of an output file
  Family family;
  std::optional<Dialect> dialect;  // of the GLSL family, once the version is known
  ReservedWords reserved_words;
  Gaps gaps;
  EnumSet<Convention> conventions;
  std::optional<SlotLimits> slots;  // else resources are in descriptor sets, or the driver's affair
  std::string_view entry_point = "main";
  // It has what desktop GLSL's compatibility profile has, and the extensions of its version.
  bool has_fixed_function = false;
  std::string_view api;  // in messages, where it is the API that lacks something

  constexpr bool is_glsl() const { return family == Family::glsl; }
  constexpr bool is_binary() const { return family == Family::spirv; }
  constexpr bool is_cross_compiled() const { return family == Family::cross_compiled; }
  constexpr bool has_push_constants() const { return family == Family::spirv; }
  constexpr bool is_for_webgpu() const { return family == Family::wgsl; }
  // Whether it can be written from GLSL that goes through glslang.
  constexpr bool takes_other_glsl() const { return family != Family::wgsl; }
  constexpr bool is_es() const { return dialect && dialect->is_es; }
  constexpr bool is_desktop_glsl() const { return dialect && !dialect->is_es; }
  constexpr bool lacks(Gap gap) const { return gaps.contains(gap); }
  constexpr bool has(Convention convention) const { return conventions.contains(convention); }
};

namespace target_rows {

constexpr TargetRow glsl_row(std::string_view name, std::optional<Dialect> dialect,
                             Gaps gaps = {}) {
  gaps.insert(Gap::operand_order);
  const bool is_desktop = dialect && !dialect->is_es;
  if (!is_desktop) gaps.insert(Gap::desktop_textures);
  return {name,    is_desktop ? "GLSL" : "ESSL", "glsl", Family::glsl,
          dialect, ReservedWords::glsl,          gaps};
}

constexpr TargetRow compatible_row(std::string_view name, int version, Gaps gaps = {}) {
  TargetRow row = glsl_row(name, Dialect{version}, gaps);
  row.has_fixed_function = true;
  return row;
}

// It stands for the row of the source's own version.
inline constexpr TargetRow essl = glsl_row("essl", std::nullopt);

inline constexpr TargetRow essl100 = glsl_row(
    "essl100", Dialect{100, true}, {Gap::array_values, Gap::true_integers, Gap::declared_outputs});
inline constexpr TargetRow essl300 = glsl_row("essl300", Dialect{300, true});
inline constexpr TargetRow glsl120 =
    compatible_row("glsl120", 120, {Gap::true_integers, Gap::declared_outputs});
inline constexpr TargetRow glsl150 = glsl_row("glsl150", Dialect{150}, {Gap::output_locations});
inline constexpr TargetRow glsl330 = glsl_row("glsl330", Dialect{330});
inline constexpr TargetRow glsl410 = glsl_row("glsl410", Dialect{410});
inline constexpr TargetRow glsl460 = glsl_row("glsl460", Dialect{460});

// What `essl` stands for if the source is desktop GLSL, in the order of the versions.
inline constexpr TargetRow own_versions[] = {
    compatible_row("essl", 110, {Gap::array_values, Gap::true_integers, Gap::declared_outputs}),
    glsl120,
    compatible_row("essl", 130, {Gap::output_locations}),
    compatible_row("essl", 140, {Gap::output_locations}),
    compatible_row("essl", 150, {Gap::output_locations}),
    compatible_row("essl", 330),
};

// SPIR-V has projective instructions, but they take the divisor from another component than GLSL.
inline constexpr TargetRow spirv{
    .name = "spirv",
    .language = "SPIR-V",
    .suffix = "spv",
    .family = Family::spirv,
    .reserved_words = ReservedWords::none,
    .gaps = {Gap::samplers_in_structs, Gap::projective_look_ups},
    .conventions = {Convention::depth_from_zero, Convention::unclamped_frag_depth,
                    Convention::point_coord_along_rows, Convention::undefined_point_size,
                    Convention::instance_id_from_base},
};

// Some gaps of HLSL and MSL are SPIRV-Cross's. It mismeasures row-major matrices, and moves a call
// past a later write to a variable in its arguments. In HLSL it copies each case that another falls
// into, and in MSL it leaves padded uniforms and a struct's bools unconverted.

// Shader model 5. A matrix varying would take other semantics than its locations in SPIR-V.
inline constexpr TargetRow hlsl{
    .name = "hlsl",
    .language = "HLSL",
    .suffix = "hlsl",
    .family = Family::cross_compiled,
    .reserved_words = ReservedWords::hlsl,
    .gaps = {Gap::operand_order, Gap::samplers_in_structs, Gap::composite_varyings,
             Gap::shared_locations, Gap::precisions, Gap::row_major_matrices, Gap::draw_parameters,
             Gap::view_index, Gap::sized_points, Gap::sample_position, Gap::integer_sampling,
             Gap::shadow_levels, Gap::projective_look_ups, Gap::indexed_writes,
             Gap::inverse_hyperbolics, Gap::fall_through, Gap::continue_in_switch,
             Gap::non_finite_tests},
    .conventions = {Convention::depth_from_zero, Convention::unclamped_frag_depth,
                    Convention::first_row_at_top, Convention::point_coord_along_rows,
                    Convention::vertex_id_from_zero, Convention::offsets_in_sixteenths,
                    Convention::discard_continues, Convention::tight_buffers,
                    Convention::unscoped_buffers, Convention::shadow_levels_by_fetch,
                    Convention::ordered_signatures},
    .slots = SlotLimits{.api = "Direct3D 11", .buffers = 14, .samplers = 16},
    .api = "Direct3D",
};

// MSL 2.3. Metal passes no array of matrices between stages.
inline constexpr TargetRow msl{
    .name = "msl",
    .language = "MSL",
    .suffix = "metal",
    .family = Family::cross_compiled,
    .reserved_words = ReservedWords::msl,
    .gaps = {Gap::line_shadows, Gap::operand_order, Gap::samplers_in_structs,
             Gap::composite_varyings, Gap::shared_locations, Gap::precisions,
             Gap::row_major_matrices, Gap::draw_parameters, Gap::view_index,
             Gap::projective_look_ups, Gap::cull_distances, Gap::std140_types,
             Gap::bools_in_structs, Gap::constant_array_fields, Gap::wrapping_integers,
             Gap::non_finite_tests},
    .conventions = {Convention::depth_from_zero, Convention::unclamped_frag_depth,
                    Convention::first_row_at_top, Convention::point_coord_along_rows,
                    Convention::instance_id_from_base, Convention::discard_continues},
    .slots = SlotLimits{.api = "Metal", .buffers = 31, .samplers = 16},
    .entry_point = "main0",
};

// Core WGSL, without the language extensions that only some browsers have.
inline constexpr TargetRow wgsl{
    .name = "wgsl",
    .language = "WGSL",
    .suffix = "wgsl",
    .family = Family::wgsl,
    .reserved_words = ReservedWords::wgsl,
    .gaps = {Gap::desktop_textures,    Gap::samplers_in_structs,
             Gap::composite_varyings,  Gap::precisions,
             Gap::row_major_matrices,  Gap::draw_parameters,
             Gap::view_index,          Gap::sized_points,
             Gap::sample_position,     Gap::integer_sampling,
             Gap::shadow_levels,       Gap::projective_look_ups,
             Gap::composite_interface, Gap::interpolation_functions,
             Gap::cull_distances,      Gap::clip_distance_inputs,
             Gap::std140_types,        Gap::nested_effects,
             Gap::swizzle_writes,      Gap::fall_through,
             Gap::writable_parameters, Gap::converting_constructors,
             Gap::composite_operators, Gap::glsl_functions,
             Gap::undefined_constants},
    .conventions = {Convention::depth_from_zero, Convention::first_row_at_top,
                    Convention::instance_id_from_base, Convention::base_instance_from_host,
                    Convention::discard_continues, Convention::discard_demotes,
                    Convention::zeroed_variables, Convention::one_namespace,
                    Convention::samplers_apart, Convention::unguarded_fetches,
                    Convention::standard_samples, Convention::integer_cubes_as_layers,
                    Convention::shadow_levels_by_fetch},
    .api = "WebGPU",
};

// For a number that is no enumerator.
inline constexpr TargetRow unknown = glsl_row("unknown", Dialect{300, true});

}  // namespace target_rows

// A target without a row must not compile, whatever warnings the build asks for.
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(error : 4062)
#else
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
#endif

constexpr const TargetRow& row_of(Target target) {
  switch (target) {
    case Target::essl: return target_rows::essl;
    case Target::essl100: return target_rows::essl100;
    case Target::essl300: return target_rows::essl300;
    case Target::glsl120: return target_rows::glsl120;
    case Target::glsl150: return target_rows::glsl150;
    case Target::glsl330: return target_rows::glsl330;
    case Target::glsl410: return target_rows::glsl410;
    case Target::glsl460: return target_rows::glsl460;
    case Target::spirv: return target_rows::spirv;
    case Target::hlsl: return target_rows::hlsl;
    case Target::msl: return target_rows::msl;
    case Target::wgsl: return target_rows::wgsl;
  }
  return target_rows::unknown;
}

#ifdef _MSC_VER
#pragma warning(pop)
#else
#pragma GCC diagnostic pop
#endif

// For code that goes through all the targets.
inline constexpr Target last_target = [] {
  std::uint8_t last = 0;
  while (row_of(static_cast<Target>(last + 1)).name != target_rows::unknown.name) ++last;
  return static_cast<Target>(last);
}();

// The row for a source that the front end reads. Here every row of the GLSL family has a dialect.
constexpr const TargetRow& row_of(Target target, int source_version) {
  if (target != Target::essl) return row_of(target);
  if (is_desktop_version(source_version)) {
    return target_rows::own_versions[std::min((source_version - 110) / 10, 5)];
  }
  return source_version == 100 ? target_rows::essl100 : target_rows::essl300;
}

// Whether the output can say all that the source says, in the source's own words.
constexpr bool keeps_language(const TargetRow& target, int source_version) {
  return target.has_fixed_function && is_desktop_version(source_version) &&
         source_version <= target.dialect->version;
}

// For messages: "ESSL 3.00", "SPIR-V".
inline std::string language_of(const TargetRow& target) {
  return target.dialect ? name_of(*target.dialect) : std::string(target.language);
}

}  // namespace esslc
