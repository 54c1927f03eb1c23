#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "translator/project/config/layer.h"

namespace esslc::project {

// One way in which an engine completes a shader.
struct Form {
  Layer layer;
  std::vector<std::string> removed;  // text that the engine takes out
  std::string help;

  // It is tried unless one of these is set, and is known not to hold.
  std::string material;
  std::string glsl_version;
  std::string if_fragment_has;
  std::string unless_has;
  std::optional<std::int64_t> before_version;
};

// What an engine adds to shaders. Its layer lies under esslc.toml's. A shader passes if it does so
// in any of the forms.
struct Preset {
  std::string name;
  std::vector<std::string> sources;  // its file and its forms' preludes, unless it is built in
  Layer layer;
  std::vector<Form> forms;
  std::vector<std::string> optional_names;
  std::vector<std::string> chunk_variables;  // for where its chunks cannot be read

  // By these a script shows that it uses the engine.
  std::vector<std::string> imports;
  std::string global;

  // The engine's npm package, as the shader's own project has installed it.
  std::string package;
  std::vector<std::string> package_include_folders;
  std::string version_macro;  // it is defined as 1000 * major + minor
};

inline constexpr std::array<std::string_view, 3> engine_names{"three", "shadertoy", "pixi"};

// One of those, or "unknown-host".
const std::shared_ptr<const Preset>& built_in_preset(std::string_view name);
// A file of the folder presets/, which the build puts into the program.
std::optional<std::string_view> built_in_file(std::string_view path);

// An engine's name, "none", or a file as seen from `folder`.
std::shared_ptr<const Preset> parse_preset(const Files& files, std::string_view word,
                                           std::string_view folder);

}  // namespace esslc::project
