#include "translator/cli/options/settings.h"

#include "translator/cli/base/files.h"
#include "translator/cli/base/paths.h"
#include "translator/cli/base/problem.h"

namespace esslc::cli {
namespace {

constexpr std::size_t most_folders_remembered = 256;

}  // namespace

Settings::Settings(const Layer& layer, Options base, std::string_view project_file)
    : options(std::move(base)),
      stage(layer.stage),
      macros(layer.macros),
      variants(layer.axes),
      includes(layer.include_folders, layer.include_suffixes) {
  options.profile = layer.profile.value_or(Profile::automatic);
  options.api = layer.api.value_or(Api::automatic);
  options.extensions = layer.extensions.value_or(Extensions());
  options.warnings_as_errors = layer.warnings_as_errors.value_or(false);
  options.silenced_warnings = layer.silenced_warnings;
  options.read_include = [this](const IncludeRequest& request) -> std::optional<File> {
    const std::shared_ptr<const File> file = includes.find(request);
    return file ? std::optional(*file) : std::nullopt;
  };
  if (!project_file.empty()) files.emplace_back(project_file);
  if (layer.limits) {
    options.limits = layer.limits->limits;
    options.minimum_limits = layer.limits->is_minimum;
    if (!layer.limits->file.empty()) files.push_back(layer.limits->file);
  }
  for (const Prelude& prelude : layer.preludes) {
    const File file = read_shader_part(prelude.path);
    if (prelude.stage != Stage::fragment) vertex_preludes_.push_back(file);
    if (prelude.stage != Stage::vertex) fragment_preludes_.push_back(file);
    if (!prelude.stage) other_preludes_.push_back(file);
  }
}

std::span<const File> Settings::preludes(std::optional<Stage> of_stage) const {
  if (of_stage == Stage::vertex) return vertex_preludes_;
  return of_stage == Stage::fragment ? fragment_preludes_ : other_preludes_;
}

bool Settings::preludes_depend_on_stage() const {
  return vertex_preludes_.size() + fragment_preludes_.size() != 2 * other_preludes_.size();
}

Project& Projects::in_charge_of(std::string_view path) {
  if (!request_.finds_config) return none_;
  const std::string_view folder = folder_of(path);
  if (!latest_ || folder != latest_folder_) {
    if (by_folder_.size() > most_folders_remembered) by_folder_.clear();
    latest_ = request_.config_file ? &load(*request_.config_file) : &search(absolute(folder), path);
    latest_folder_ = folder;
  }
  return *latest_;
}

Project& Projects::search(const std::string& folder, std::string_view seen_from) {
  if (const auto known = by_folder_.find(folder); known != by_folder_.end()) return *known->second;
  const std::string path = folder + std::string(project_file_name);
  Project* project = &none_;
  if (status_of_file(path)) {
    project = &load(spelt_like(path, seen_from));
  } else if (folder != "/") {
    project = &search(std::string(folder_of({folder.data(), folder.size() - 1})), seen_from);
  }
  by_folder_.emplace(folder, project);
  return *project;
}

Project& Projects::load(const std::string& path) {
  const std::string key = absolute(path);
  if (const auto known = by_path_.find(key); known != by_path_.end()) return known->second;
  Project project{read_project_file(path), std::string(folder_of(key))};
  return by_path_.emplace(key, std::move(project)).first->second;
}

bool Projects::excludes(std::string_view path) {
  const Project& project = in_charge_of(path);
  const std::vector<Glob>& excluded = project.file.excluded;
  return !excluded.empty() && selects(excluded, relative(path, project.root));
}

const Settings& Projects::settings_for(std::span<const std::string_view> paths) {
  Project& project = in_charge_of(paths.back());
  const std::vector<Override>& overrides = project.file.overrides;
  std::vector<bool> matches(overrides.size());
  for (const std::string_view shader : paths) {
    if (overrides.empty()) continue;
    const std::string from_root = relative(shader, project.root);
    for (std::size_t i = 0; i < overrides.size(); ++i) {
      if (selects(overrides[i].files, from_root)) matches[i] = true;
    }
  }
  if (const auto known = project.settings.find(matches); known != project.settings.end()) {
    return known->second;
  }
  Layer layer = project.file.layer;
  for (std::size_t i = 0; i < overrides.size(); ++i) {
    if (matches[i]) layer.overlay(overrides[i].layer);
  }
  layer.overlay(request_.layer);
  if (request_.command == Command::preprocess) layer.axes.clear();
  Options options = request_.output_options;
  options.reflect = request_.command == Command::reflect || request_.header;
  return project.settings.try_emplace(matches, layer, std::move(options), project.file.path)
      .first->second;
}

}  // namespace esslc::cli
