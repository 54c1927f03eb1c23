#include "translator/project/plan/changes.h"

#include <algorithm>

#include "translator/project/base/folders.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/config/settings.h"
#include "translator/project/containers/containers.h"
#include "translator/project/plan/reach.h"
#include "translator/project/plan/stems.h"

namespace esslc::project {

Changes::Changes(std::span<const std::string> paths, const Files& files) : files_(files) {
  for (const std::string& path : paths) {
    if (path == "-") continue;
    const auto status = files.status(path);
    if (!status) {
      note_deletion(files.tidy(path));
    } else if (status->kind == FileKind::folder) {
      changed_folders_.push_back(files.absolute(files.tidy_folder(path)));
    } else {
      changed_files_.insert(digest_of(status->id));
    }
  }
}

void Changes::note_deletion(const std::string& path) {
  deleted_names_.emplace(file_name(path));
  deleted_places_.insert(files_.place_of(path));
  if (const auto named = stage_in_name(path)) deleted_stages_.insert(named->stage);
  if (auto key = stem_key(files_, path)) deleted_stems_.insert(std::move(*key));
  if (is_project_file_name(file_name(path))) {
    changed_folders_.push_back(files_.absolute(folder_of(path)));
  }
}

bool Changes::is_in_changed_folder(const std::string& path) const {
  return std::ranges::any_of(changed_folders_, [&](const std::string& folder) {
    return files_.absolute(path).starts_with(folder);
  });
}

bool Changes::has_changed(const std::string& path) {
  if (is_in_changed_folder(path)) return true;
  const auto status = files_.status(path);
  return status && changed_files_.contains(digest_of(status->id));
}

bool Changes::has_changed_constants(const Container& container) {
  return std::ranges::any_of(container.files_read,
                             [this](const std::string& path) { return has_changed(path); });
}

bool Changes::has_changed_part(const std::string& path) {
  return has_changed(path) ||
         (is_shader_module(path) && has_changed_constants(*chunk_in(path, files_).container));
}

// Without another stage of its stem, a shader has other partners.
bool Changes::has_lost_stage(const Shader& shader) const {
  const auto key = deleted_stems_.empty() ? std::nullopt : stem_key(files_, shader.path);
  return key && deleted_stems_.contains(*key);
}

// Whether the #include found a deleted file before it came to find this one.
bool Changes::replaces_deleted_file(const Settings& settings, const IncludeRequest& request,
                                    const File& found) {
  if (deleted_names_.empty()) return false;
  for (const std::string& path : settings.includes.candidates(request)) {
    if (path == found.name) break;
    if (deleted_names_.contains(std::string(file_name(path))) &&
        deleted_places_.contains(files_.place_of(path))) {
      return true;
    }
  }
  return false;
}

bool Changes::affect(const Job& job) {
  bool may_be_orphan = false;
  const auto is_affected = [&](const Shader& shader) { return affect(shader, may_be_orphan); };
  if (std::ranges::any_of(job.shaders, is_affected)) return true;
  if (may_be_orphan) possible_orphans_.push_back(job);
  return false;
}

std::vector<Job> Changes::take_orphans() {
  if (possible_orphans_.empty()) return {};
  DigestSet included;
  const auto note = [&](const std::string& path) {
    if (const auto status = files_.status(path)) included.insert(digest_of(status->id));
  };
  for (const auto& [settings, findings] : findings_) {
    std::ranges::for_each(findings.untouched_includes, note);
    for (const auto& by_stage : findings.affected_by_stage) {
      for (const File& prelude : settings->preludes(by_stage.first)) note(prelude.name);
    }
  }
  std::erase_if(possible_orphans_, [&](const Job& job) {
    return std::ranges::any_of(job.shaders, [&](const Shader& shader) {
      const auto status = files_.status(shader.path);
      return status && included.contains(digest_of(status->id));
    });
  });
  return std::move(possible_orphans_);
}

bool Changes::affect(const Shader& shader, bool& may_be_orphan) {
  const Settings& settings = *shader.settings;
  if (shader.origin == Origin::named || affect(settings, shader.stage) || has_lost_stage(shader) ||
      is_in_changed_folder(shader.path)) {
    return true;
  }
  if (shader.embedding && has_changed_constants(*shader.embedding->container)) return true;
  try {
    const std::string_view text = shader.text ? *shader.text : reader_.read(files_, shader.path);
    if (!shader.text && changed_files_.contains(digest_of(reader_.id()))) return true;
    may_be_orphan |=
        shader.stage && deleted_stages_.contains(*shader.stage) && !has_main(shader, text);
    return reach_change(settings, shader.path, text);
  } catch (const Failure&) {
    return true;  // it may depend on a change, and the job will say why it cannot be read
  }
}

bool Changes::affect(const Settings& settings, std::optional<Stage> stage) {
  if (!stage && settings.depend_on_stage()) {
    return affect(settings, Stage::vertex) || affect(settings, Stage::fragment);
  }
  const auto [finding, is_new] = findings_[&settings].affected_by_stage.try_emplace(stage);
  if (is_new) {
    const auto is_changed = [this](const std::string& path) { return has_changed(path); };
    finding->second = std::ranges::any_of(settings.sources, is_changed) ||
                      std::ranges::any_of(settings.preludes(stage), [&](const File& prelude) {
                        return has_changed_part(prelude.name) ||
                               reach_change(settings, prelude.name, prelude.text);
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
      const bool may_be_deleted = !deleted_names_.empty() || !changed_folders_.empty();
      if (file ? replaces_deleted_file(settings, *request, *file) : may_be_deleted) {
        return true;
      }
      if (!file || untouched.contains(file->name) || !seen.insert(file->name).second) continue;
      if (has_changed_part(file->name)) return true;
      files.push_back(std::move(file));
    }
    if (next == files.size()) break;
    name = files[next]->name;
    text = files[next]->text;
  }
  untouched.merge(seen);
  return false;
}

}  // namespace esslc::project
