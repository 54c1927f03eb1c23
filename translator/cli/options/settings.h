#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <esslc/options.h>

#include "translator/cli/options/config_files.h"
#include "translator/cli/options/includes.h"
#include "translator/cli/options/request.h"
#include "translator/cli/options/variants.h"

namespace esslc::cli {

// All the layers that apply to a shader, ready for the compiler. Many shaders share one.
class Settings {
 public:
  Settings(const Layer& layer, Options base, std::string_view project_file);

  std::span<const File> preludes(std::optional<Stage> stage) const;
  bool preludes_depend_on_stage() const;

  Options options;  // without the macros and the preludes, which are each stage's own
  std::optional<Stage> stage;
  std::vector<MacroOption> macros;
  Variants variants;
  Includes includes;
  std::vector<std::string> files;  // esslc.toml and the limits file

 private:
  std::vector<File> vertex_preludes_;
  std::vector<File> fragment_preludes_;
  std::vector<File> other_preludes_;
};

// An esslc.toml, or the lack of one.
struct Project {
  ProjectFile file;
  std::string root;                                // absolute
  std::map<std::vector<bool>, Settings> settings;  // by the overrides that match
};

// Finds each file's project and settings. Both last as long as this does.
class Projects {
 public:
  explicit Projects(const Request& request) : request_(request) {}

  Project& in_charge_of(std::string_view path);
  bool excludes(std::string_view path);

  const Settings& settings_for(std::string_view path) { return settings_for(std::span(&path, 1)); }
  // For what the stages of a program share: the overrides of each apply, in the last one's project.
  const Settings& settings_for(std::span<const std::string_view> paths);

 private:
  Project& search(const std::string& folder, std::string_view seen_from);
  Project& load(const std::string& path);

  const Request& request_;
  Project none_;
  std::unordered_map<std::string, Project> by_path_;
  std::unordered_map<std::string, Project*> by_folder_;
  std::string latest_folder_;
  Project* latest_ = nullptr;
};

}  // namespace esslc::cli
