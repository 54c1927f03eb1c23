#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "translator/cli/options/request.h"
#include "translator/cli/options/settings.h"
#include "translator/cli/plan/folders.h"

namespace esslc::cli {

// Which shaders make programs: those with one stem in one folder, and those that --program or
// [[program]] declares.
class Pairing {
 public:
  Pairing(const Request& request, Projects& projects, Folders& folders);

  // The stage that a shader has in the programs declared for it.
  std::optional<Stage> declared_stage(const std::string& path);

  // The other stages of its programs, spelt as `path` is.
  std::vector<std::string> partners(const std::string& path, Stage stage);
  bool is_shared(const std::string& path, Stage stage);  // it has several

 private:
  struct Role {
    Stage stage;
    std::set<std::string> partners;
  };

  const Role* declared_role(const std::string& path);
  void declare(const std::string& vertex, const std::string& fragment);
  void declare_programs_of(const Project& project);
  std::vector<std::string> expand(const Project& project, std::span<const std::string> patterns,
                                  Stage stage);
  std::vector<std::string> partners_by_stem(const std::string& path, Stage stage);

  Projects& projects_;
  Folders& folders_;
  std::unordered_map<std::string, Role> declared_;  // by absolute path
  std::unordered_set<const Project*> projects_read_;
};

constexpr bool is_linkable(std::optional<Stage> stage) {
  return stage == Stage::vertex || stage == Stage::fragment;
}

constexpr Stage other_stage(Stage stage) {
  return stage == Stage::vertex ? Stage::fragment : Stage::vertex;
}

}  // namespace esslc::cli
