#include "translator/cli/plan/changes.h"

#include <algorithm>

#include "translator/cli/base/paths.h"
#include "translator/cli/base/problem.h"
#include "translator/cli/base/text.h"
#include "translator/cli/options/settings.h"

namespace esslc::cli {
namespace {

// What follows each `#include` in the text, to the end of its line.
std::vector<std::string_view> include_lines(std::string_view text) {
  constexpr std::string_view directive = "include";
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    take_until(text, '#');
    text = trim_start(text);
    while (text.starts_with("/*") && contains(text, "*/")) {
      text = trim_start(text.substr(text.find("*/") + 2));
    }
    if (!text.starts_with(directive)) continue;
    text.remove_prefix(directive.size());
    lines.push_back(trim_start(text.substr(0, text.find_first_of("\r\n"))));
  }
  return lines;
}

// Nothing if only the preprocessor can tell, as when a macro gives the name.
std::optional<IncludeRequest> parse_include(std::string_view line, std::string_view includer) {
  const bool is_angled = line.starts_with('<');
  const std::size_t end = line.find(is_angled ? '>' : '"', 1);
  if ((!is_angled && !line.starts_with('"')) || end == std::string_view::npos) return std::nullopt;
  return IncludeRequest{line.substr(1, end - 1), includer, is_angled};
}

}  // namespace

Changes::Changes(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    const auto status = status_of_file(path);
    if (!status) {
      has_deletion_ = true;
      if (file_name(path) == project_file_name) lost_projects_.push_back(absolute(tidy(path)));
    } else if (status->kind == FileKind::folder) {
      fail(Problem::usage, path, "--changed takes files, and this is a folder");
    } else {
      changed_.insert(status->id);
    }
  }
}

bool Changes::has_changed(const std::string& path) const {
  const auto status = status_of_file(path);
  return status && changed_.contains(status->id);
}

bool Changes::affect(const Job& job) {
  return std::ranges::any_of(job.shaders, [this](const Shader& shader) { return affect(shader); });
}

bool Changes::affect(const Shader& shader) {
  if (shader.origin == Origin::named || affect(*shader.settings, shader.stage)) return true;
  for (const std::string& project : lost_projects_) {
    if (absolute(shader.path).starts_with(folder_of(project))) return true;
  }
  try {
    if (shader.text) return reach_change(*shader.settings, shader.path, *shader.text);
    const std::string_view text = reader_.read(shader.path);
    return changed_.contains(reader_.id()) || reach_change(*shader.settings, shader.path, text);
  } catch (const Failure&) {
    return true;  // it may depend on a change, and the job will say why it cannot be read
  }
}

bool Changes::affect(const Settings& settings, std::optional<Stage> stage) {
  if (!stage && settings.preludes_depend_on_stage()) {
    return affect(settings, Stage::vertex) || affect(settings, Stage::fragment);
  }
  const auto [finding, is_new] = findings_[&settings].affected_by_stage.try_emplace(stage);
  if (is_new) {
    const auto is_changed = [this](const std::string& path) { return has_changed(path); };
    finding->second =
        std::ranges::any_of(settings.files, is_changed) ||
        std::ranges::any_of(settings.preludes(stage), [&](const File& prelude) {
          return has_changed(prelude.name) || reach_change(settings, prelude.name, prelude.text);
        });
  }
  return finding->second;
}

bool Changes::reach_change(const Settings& settings, std::string_view name, std::string_view text) {
  std::unordered_set<std::string>& untouched = findings_[&settings].untouched_includes;
  std::unordered_set<std::string> seen;
  std::vector<std::shared_ptr<const File>> files;
  for (std::size_t next = 0;; ++next) {
    for (const std::string_view line : include_lines(text)) {
      const auto request = parse_include(line, name);
      if (!request) return true;
      std::shared_ptr<const File> file = settings.includes.find(*request);
      if (!file && has_deletion_) return true;
      if (!file || untouched.contains(file->name) || !seen.insert(file->name).second) continue;
      if (has_changed(file->name)) return true;
      files.push_back(std::move(file));
    }
    if (next == files.size()) break;
    name = files[next]->name;
    text = files[next]->text;
  }
  untouched.merge(seen);
  return false;
}

}  // namespace esslc::cli
