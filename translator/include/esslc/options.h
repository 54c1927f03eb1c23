#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/enums.h>
#include <esslc/limits.h>

namespace esslc {

struct File {
  std::string name;
  std::string text;
};

// -DNAME=VALUE or, without a value, -UNAME. The name may have parameters: "SQUARE(x)".
struct MacroOption {
  std::string name;
  std::optional<std::string> value = "1";
};

// A shader's text. The caller keeps what it refers to alive during the call.
struct Source {
  std::string_view name;  // shown in diagnostics; `#include "a"` looks beside it first
  std::string_view text;
  std::optional<Stage> stage;  // else from `#pragma shader_stage(...)` or the name
  // Where the text starts in its file, for a shader that lies inside a page.
  std::uint32_t first_line = 1;
  std::uint32_t first_column = 1;
  // This stage's own, which come after those of Options.
  std::span<const MacroOption> macros;
  std::span<const File> preludes;
};

struct IncludeRequest {
  std::string_view name;      // what stands between the quotes or the angle brackets
  std::string_view includer;  // the name of the file that has the directive
  bool is_angled = false;
};

// Gives the file, or nothing if there is none. `#pragma once` tells files apart by their names.
using IncludeReader = std::function<std::optional<File>(const IncludeRequest&)>;

// Which extensions the page has enabled.
struct Extensions {
  enum class Choice : std::uint8_t {
    named,  // those that an #extension line names, active or not
    all,
    listed,
  };
  Choice choice = Choice::named;
  std::vector<std::string> list;  // by WebGL name: "WEBGL_multi_draw"
};

// Where resources go in SPIR-V, HLSL and MSL.
struct BindingOptions {
  std::uint32_t uniform_set = 0;  // the loose uniforms' block, then the shader's own blocks
  std::uint32_t first_uniform_binding = 0;
  std::uint32_t sampler_set = 0;
  std::optional<std::uint32_t> first_sampler_binding;  // else the first that is free in the set
  std::optional<std::uint32_t> draw_id_slot;           // HLSL and MSL; else the first free buffer
};

// --attribute NAME=LOCATION: what glBindAttribLocation does. A matrix takes the next ones too.
struct AttributeLocation {
  std::string name;  // in the source, or Options::draw_id_name
  std::uint32_t location = 0;
};

struct Options {
  // What is judged, and how.
  Profile profile = Profile::automatic;
  Api api = Api::automatic;
  Extensions extensions;
  Limits limits;
  bool minimum_limits = false;  // the least that the shader's profile promises, not `limits`
  bool warnings_as_errors = false;
  std::vector<std::string> silenced_warnings;  // by code

  // What the preprocessor starts with.
  std::vector<MacroOption> macros;  // applied in order
  std::vector<File> preludes;       // read before the shader, so one of them may hold #version
  std::vector<std::string> include_folders;  // no file outside these is ever read
  IncludeReader read_include;                // replaces the file system and `include_folders`
  bool include_once = false;                 // as if every file had `#pragma once`

  // What is written.
  Target target = Target::essl;
  DrawIdMode draw_id = DrawIdMode::automatic;
  std::string draw_id_name = "esslc_DrawID";
  bool guarded = true;  // variables start at zero and indices are clamped, as in a browser
  bool flip_y = false;
  bool minify = false;
  bool line_directives = false;
  BindingOptions bindings;
  bool reflect = false;                                // fill the result's reflection
  std::vector<AttributeLocation> attribute_locations;  // the last for a name counts
};

// The options that are set, but that the target has no use for, as the command line spells them:
// "--flip-y" for GLSL. A translation gives the warning `unused-option` for each.
ESSLC_API std::vector<std::string_view> unused_options(const Options& options);

// The names that Extensions::list takes.
ESSLC_API std::vector<std::string_view> known_extensions();

}  // namespace esslc
