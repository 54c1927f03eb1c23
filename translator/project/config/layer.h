#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/options.h>

#include "translator/project/base/files.h"
#include "translator/project/config/variants.h"

namespace esslc::project {

struct Preset;

struct Prelude {
  std::string path;
  std::optional<Stage> stage;       // else it is for every stage
  std::optional<std::string> text;  // if it has no file; `path` is then a name in angle brackets
};

struct LimitsChoice {
  Limits limits;
  bool is_minimum = false;
  std::string file;  // where they were read, if they were
};

// What one source of settings says: the top of esslc.toml, an [[override]], or the command line.
struct Layer {
  std::shared_ptr<const Preset> preset;  // null if the layer names none
  std::optional<Profile> profile;
  std::optional<Api> api;
  std::optional<Extensions> extensions;
  std::optional<LimitsChoice> limits;
  std::optional<Stage> stage;
  std::optional<bool> warnings_as_errors;
  std::optional<bool> include_once;
  std::optional<std::string> include_root;  // where "/a" starts, if not at the project's folder
  std::vector<std::string> silenced_warnings;
  std::vector<std::string> include_folders;
  std::vector<std::string> include_suffixes;
  std::vector<MacroOption> macros;
  std::vector<MacroOption> vertex_macros;
  std::vector<MacroOption> fragment_macros;
  std::vector<Prelude> preludes;
  std::vector<Axis> axes;
  std::vector<AttributeLocation> attribute_locations;

  // Takes the single values of `upper`, and adds its lists. Its include folders come first.
  void overlay(const Layer& upper);
};

// The words that the command line and esslc.toml share. A bad one is thrown as a usage Failure.

// The index of `word` among the choices. `kind` says what they are: "profile".
std::size_t choose(std::string_view kind, std::string_view word,
                   std::span<const std::string_view> choices);

Profile parse_profile(std::string_view word);
Api parse_api(std::string_view word);
Stage parse_stage(std::string_view word);
Target parse_target(std::string_view word);
DrawIdMode parse_draw_id_mode(std::string_view word);
Extensions parse_extensions(std::vector<std::string> names);
std::string parse_warning_code(std::string_view code);
MacroOption make_macro(std::string_view name, std::optional<std::string> value);
Axis make_axis(std::string_view name, std::vector<std::optional<std::string>> values);
AttributeLocation make_attribute_location(std::string_view name, std::int64_t location);

// "desktop", "minimum", or a file as seen from `folder`.
LimitsChoice parse_limits(const Files& files, std::string_view word, std::string_view folder);

}  // namespace esslc::project
