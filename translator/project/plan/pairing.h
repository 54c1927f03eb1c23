#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "translator/project/base/folders.h"
#include "translator/project/config/settings.h"
#include "translator/project/order.h"

namespace esslc::project {

struct ProgramStage {
  Stage stage;
  std::string path;

  auto operator<=>(const ProgramStage&) const = default;
};

using Program = std::vector<ProgramStage>;  // in pipeline order

// Which shaders make programs: those with one stem in one folder, and those that --program or
// [[program]] declares.
class Pairing {
 public:
  using PathTest = std::function<bool(const std::string& path)>;

  // A file that `is_left_out` is no partner, unless a program names it.
  Pairing(const Order& order, Projects& projects, Folders& folders, PathTest is_left_out);

  // The stage that a shader has in the programs declared for it.
  std::optional<Stage> declared_stage(const std::string& path);

  bool holds_both_stages(const std::string& path);

  // The programs that a shader is in. Their paths are spelt as `path` is.
  std::vector<Program> programs_of(const std::string& path, Stage stage);
  bool is_shared(const std::string& path, Stage stage);  // it is in several

 private:
  struct Role {
    std::optional<Stage> stage;  // nothing for a file that holds both
    std::set<std::string> partners;
  };

  const Role* declared_role(const std::string& path);
  void declare(const std::string& vertex, const std::string& fragment);
  void declare_programs_of(const Project& project);
  std::vector<std::string> expand(const Project& project, std::span<const std::string> patterns,
                                  std::optional<Stage> stage);
  std::vector<Program> programs_by_stem(const std::string& path, Stage stage);

  const Files& files_;
  Projects& projects_;
  Folders& folders_;
  PathTest is_left_out_;
  std::unordered_map<std::string, Role> declared_;  // by absolute path
  std::unordered_set<const Project*> projects_read_;
};

inline constexpr std::array pipeline_order{
    Stage::vertex, Stage::tess_control, Stage::tess_evaluation, Stage::geometry, Stage::fragment};

constexpr bool is_linkable(std::optional<Stage> stage) {
  return stage && std::ranges::count(pipeline_order, *stage) != 0;
}

}  // namespace esslc::project
