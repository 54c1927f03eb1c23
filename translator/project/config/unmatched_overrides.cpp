#include "translator/project/config/unmatched_overrides.h"

#include <algorithm>
#include <limits>
#include <set>

#include "translator/project/base/problem.h"

namespace esslc::project {
namespace {

constexpr std::size_t files_in_a_quick_search = 2000;

// Marks the overrides that match some file. False if the search was cut short.
bool search_project(Project& project, Folders& folders, bool skips_inner_projects,
                    std::size_t files_left) {
  const Files& files = folders.files();
  std::set<std::uint32_t> unmatched;
  std::set<std::string, std::greater<>> starts;  // a folder comes before those around it
  for (std::uint32_t i = 0; i < project.has_matched.size(); ++i) {
    if (project.has_matched[i]) continue;
    unmatched.insert(i);
    for (const Glob& glob : project.file.overrides[i].files) {
      starts.insert(files.tidy_folder(project.root + glob.fixed_folder()));
    }
  }
  const auto goes_on = [&] { return !unmatched.empty() && files_left > 0; };
  const auto enters = [&](const std::string& folder) {
    if (!goes_on()) return false;
    --files_left;
    return !skips_inner_projects || folder == project.root ||
           folders.list(folder)->project_files().empty();
  };
  const auto consider = [&](const std::string& path, std::optional<Stage>) {
    if (!goes_on()) return;
    --files_left;
    for (const auto i : project.match_overrides(files.relative(path, project.root))) {
      unmatched.erase(i);
    }
  };
  for (const std::string& start : starts) {
    if (enters(start)) folders.walk(start, {enters, consider});
  }
  return files_left > 0;
}

}  // namespace

std::vector<Diagnostic> unmatched_overrides(Projects& projects, Folders& folders,
                                            bool run_has_searched) {
  const std::size_t most_files =
      run_has_searched ? std::numeric_limits<std::size_t>::max() : files_in_a_quick_search;
  std::vector<Diagnostic> warnings;
  for (auto& [path, project] : projects.loaded()) {
    // With --config the shaders can lie anywhere, so a few named ones say nothing of the rest.
    if (project.rules_outside_root && !run_has_searched) continue;
    if (!search_project(project, folders, projects.nearest_file_rules(), most_files)) continue;
    for (std::size_t i = 0; i < project.has_matched.size(); ++i) {
      if (project.has_matched[i]) continue;
      Diagnostic& warning = warnings.emplace_back(
          describe(Problem::unmatched_override, "", "this [[override]] matches no file",
                   "its `files` start from this file's folder, and letter case counts"));
      warning.severity = Severity::warning;
      warning.position = project.file.overrides[i].position;
    }
  }
  return warnings;
}

}  // namespace esslc::project
