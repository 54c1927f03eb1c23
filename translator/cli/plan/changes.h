#pragma once

#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "translator/cli/base/files.h"
#include "translator/cli/plan/job.h"

namespace esslc::cli {

// Tells which jobs depend on some changed files, without compiling them. It follows every #include
// line, active or not, so it errs only towards checking more.
class Changes {
 public:
  explicit Changes(std::span<const std::string> paths);

  bool affect(const Job& job);

 private:
  bool has_changed(const std::string& path) const;
  bool affect(const Shader& shader);
  bool affect(const Settings& settings, std::optional<Stage> stage);
  bool reach_change(const Settings& settings, std::string_view name, std::string_view text);

  struct Findings {
    std::unordered_map<std::optional<Stage>, bool> affected_by_stage;
    std::unordered_set<std::string> untouched_includes;
  };

  std::set<FileId> changed_;
  bool has_deletion_ = false;
  std::vector<std::string> lost_projects_;  // each esslc.toml that was deleted
  std::unordered_map<const Settings*, Findings> findings_;
  FileReader reader_;
};

}  // namespace esslc::cli
