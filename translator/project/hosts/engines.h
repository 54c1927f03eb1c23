#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "translator/project/config/presets.h"
#include "translator/project/config/settings.h"
#include "translator/project/containers/embedding.h"

namespace esslc::project {

// An npm package, as a file's project has it.
struct Package {
  std::string folder;
  int version = 0;  // 1000 * major + minor
};

// What a shader is tried in.
struct Surroundings {
  const Preset* preset = nullptr;
  const Form* form = nullptr;
  const Package* package = nullptr;  // the preset's, if it is installed
  bool has_own_preludes = true;      // those of esslc.toml and the command line
  bool forgives_includes = false;    // one that is missing is empty

  auto operator<=>(const Surroundings&) const = default;
};

// Applies presets to settings. Threads may share it, and all that it gives lasts as long as it
// does.
class Engines {
 public:
  explicit Engines(const Files& files) : files_(files) {}

  // Warnings are no errors in the result, so that they can be told apart.
  const Settings& settings_in(const Settings& own, const Surroundings& surroundings);

  // From the nearest node_modules above `path` that has it. Null if there is none.
  const Package* find_package(std::string_view name, std::string_view path);

  // Those in the nearest package.json above `path` whose names suggest that they hold shaders.
  std::vector<std::string> graphics_dependencies(std::string_view path) const;

 private:
  const Package* package_above(std::string_view name, const std::string& folder);

  const Files& files_;
  std::mutex mutex_;
  std::map<std::pair<const Settings*, Surroundings>, std::unique_ptr<Settings>> settings_;
  std::map<std::string, const Package*> nearest_packages_;
  std::map<std::string, Package> packages_;
};

// The built-in preset of an engine that the file uses, or null.
const Preset* preset_used_by(const Container& container);

// "three" for "three/addons/a.js", and nothing for a path.
std::optional<std::string_view> package_named_by(std::string_view specifier);

}  // namespace esslc::project
