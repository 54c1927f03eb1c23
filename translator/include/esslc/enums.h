#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <esslc/export.h>

namespace esslc {

// WebGL has the first two. The others are for the GLSL versions that the bridge takes.
enum class Stage : std::uint8_t {
  vertex,
  fragment,
  tess_control,
  tess_evaluation,
  geometry,
  compute,
  task,
  mesh,
  ray_generation,
  intersection,
  any_hit,
  closest_hit,
  miss,
  callable,
};

enum class Profile : std::uint8_t {
  automatic,  // webgl1 for ESSL 1.00, webgl2 for 3.00, the bridge for any other version
  webgl1,
  webgl2,
  gles,  // without the rules that only WebGL has
};

enum class Target : std::uint8_t {
  essl,  // the input's own version
  essl100,
  essl300,
  glsl120,
  glsl150,
  glsl330,
  glsl410,
  glsl460,
  spirv,
  hlsl,
  msl,
  wgsl,
};

// The API that desktop GLSL, or ESSL 3.10 or 3.20, was written for.
enum class Api : std::uint8_t {
  automatic,  // for SPIR-V, HLSL and MSL, Vulkan from GLSL 4.50 and ESSL 3.10 on; else either
  opengl,
  vulkan,
};

// What gl_DrawID becomes.
enum class DrawIdMode : std::uint8_t {
  automatic,  // the native value where the driver has one, plus the uniform
  uniform,
  native,
  attribute,
};

enum class Severity : std::uint8_t { warning, error };

// The spellings of the command line: "fragment", "webgl2", "glsl330", "auto".
ESSLC_API std::string_view name_of(Stage stage);
ESSLC_API std::string_view name_of(Profile profile);
ESSLC_API std::string_view name_of(Target target);
ESSLC_API std::string_view name_of(Api api);
ESSLC_API std::string_view name_of(DrawIdMode mode);
ESSLC_API std::string_view name_of(Severity severity);

// The stage that a file's name tells: sky.vert, sky.FS, sky.vertex.glsl, SkyVS.glsl.
struct StageInName {
  Stage stage;
  std::string_view stem;  // the path without the stage and the suffix: "sky", "Sky"
};
ESSLC_API std::optional<StageInName> stage_in_name(std::string_view path);

}  // namespace esslc
