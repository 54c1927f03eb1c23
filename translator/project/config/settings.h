#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <esslc/options.h>

#include "translator/project/base/folders.h"
#include "translator/project/config/config_files.h"
#include "translator/project/config/includes.h"
#include "translator/project/config/variants.h"
#include "translator/project/order.h"

namespace esslc::project {

// All the layers that apply to a shader, ready for the compiler. Many shaders share one.
class Settings {
 public:
  Settings(const Files& files, const Layer& own, Options base, std::string_view project_path);

  std::span<const File> preludes(std::optional<Stage> stage) const;
  std::span<const MacroOption> macros(std::optional<Stage> stage) const;
  bool depend_on_stage() const;

  Layer layer;  // without what its preset adds
  std::string project_file;
  Options options;  // without the macros and the preludes, which are each stage's own
  std::optional<Stage> stage;
  Variants variants;
  Includes includes;
  std::vector<std::string> sources;  // esslc.toml, the limits file and the preset's files

 private:
  Settings(const Files& files, const Layer& own, const Layer& whole, Options base,
           std::string_view project_path);

  struct OfStage {
    std::vector<MacroOption> macros;
    std::vector<File> preludes;
  };

  const OfStage& of(std::optional<Stage> stage) const;

  OfStage vertex_;
  OfStage fragment_;
  OfStage other_;
};

// An esslc.toml, or the lack of one.
struct Project {
  Project() = default;
  Project(ProjectFile read, std::string folder);

  // The overrides that hold for a file, in order. It notes that they have matched.
  std::vector<std::uint32_t> match_overrides(std::string_view path_from_root);

  ProjectFile file;
  std::string root;  // absolute
  GlobLists overrides;
  GlobLists exclusions;
  std::vector<bool> has_matched;  // for each override
  bool rules_outside_root = false;
  std::map<std::vector<std::uint32_t>, Settings> settings;  // by the overrides that match
};

// Finds each file's project and settings. Both last as long as this does.
class Projects {
 public:
  Projects(const Order& order, Folders& folders)
      : order_(order), files_(folders.files()), folders_(folders) {}

  Project& in_charge_of(std::string_view path);
  bool excludes(std::string_view path);

  const Settings& settings_for(std::string_view path) { return settings_for(std::span(&path, 1)); }
  // For what the stages of a program share: the overrides of each apply, in the last one's project.
  const Settings& settings_for(std::span<const std::string_view> paths);

  std::map<std::string, Project>& loaded() { return by_path_; }
  bool nearest_file_rules() const { return !order_.config_file; }

 private:
  Project& search(const std::string& folder, std::string_view seen_from);
  std::optional<std::string> project_file_in(const std::string& folder,
                                             const Listing& listing) const;
  Project& load(const std::string& path);

  const Order& order_;
  const Files& files_;
  Folders& folders_;
  Project none_;
  std::map<std::string, Project> by_path_;
  std::unordered_map<std::string, Project*> by_folder_;
  std::string latest_folder_;
  Project* latest_ = nullptr;
};

}  // namespace esslc::project
