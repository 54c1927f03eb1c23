#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <esslc/options.h>

#include "translator/project/base/digest.h"
#include "translator/project/base/files.h"
#include "translator/project/plan/job.h"

namespace esslc::project {

// Tells which jobs depend on some changed files, without compiling them. It follows every #include
// line, active or not, so it errs only towards checking more.
class Changes {
 public:
  Changes(std::span<const std::string> paths, const Files& files);

  bool affect(const Job& job);
  // Once every job has been seen: those without `main` that nothing includes, if a shader of their
  // stage has been deleted, which may have been their last includer.
  std::vector<Job> take_orphans();

 private:
  struct Findings {
    std::unordered_map<std::optional<Stage>, bool> affected_by_stage;
    std::unordered_set<std::string> untouched_includes;
  };

  void note_deletion(const std::string& path);
  bool has_changed(const std::string& path);
  bool has_changed_constants(const Container& container);
  bool has_changed_part(const std::string& path);  // an included file or a prelude
  bool is_in_changed_folder(const std::string& path) const;
  bool has_lost_stage(const Shader& shader) const;
  bool replaces_deleted_file(const Settings& settings, const IncludeRequest& request,
                             const File& found);
  bool affect(const Shader& shader, bool& may_be_orphan);
  bool affect(const Settings& settings, std::optional<Stage> stage);
  bool reach_change(const Settings& settings, std::string_view name, std::string_view text);

  const Files& files_;
  DigestSet changed_files_;
  DigestSet deleted_places_;
  std::unordered_set<std::string> deleted_names_;
  std::unordered_set<Stage> deleted_stages_;
  std::unordered_set<std::string> deleted_stems_;  // absolute and folded
  std::vector<std::string> changed_folders_;  // as a submodule is, or one that lost its esslc.toml
  std::unordered_map<const Settings*, Findings> findings_;
  std::vector<Job> possible_orphans_;
  FileReader reader_;
};

}  // namespace esslc::project
