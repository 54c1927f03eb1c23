#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <esslc/enums.h>

// What can be told of a text at a glance, before anything is known of its macros or its host.
// A parameter named `code` is text without comments.
namespace esslc::project {

// Whether `void main(` stands anywhere in the text.
bool mentions_main(std::string_view text);
// The same for `main` or `mainImage`, in a script that may escape or split the space between the
// words. It is quick, since most of a project's files fail it and are read no further.
bool may_hold_shader(std::string_view script);

// Each byte of a comment becomes a space, and line ends stay.
std::string without_comments(std::string_view text);

struct EntryPoint {
  enum class Kind : std::uint8_t { main, shadertoy, other_main_image };

  Kind kind;
  bool is_closed;
};

// A definition of `main`, or else one of `mainImage`.
std::optional<EntryPoint> find_entry_point(std::string_view code);

// C, Dart and HLSL have a `void main()` too.
bool looks_like_glsl(std::string_view code);
bool has_quotes(std::string_view code);  // outside directives

struct StageSigns {
  bool of_vertex = false;
  bool of_fragment = false;

  std::optional<Stage> stage() const;
};
StageSigns stage_signs_in(std::string_view code);

// Whether a condition tests a macro that is not the browser's.
bool has_host_conditions(std::string_view code);
// Whether a pragma asks a tool to rewrite the text, as glslify's and three.js's do.
bool has_host_pragmas(std::string_view code);

}  // namespace esslc::project
