#include "translator/project/config/settings.h"

#include <algorithm>
#include <iterator>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

constexpr std::size_t most_folders_remembered = 256;

Layer over_its_preset(const Layer& own) {
  if (!own.preset) return own;
  Layer whole = own.preset->layer;
  whole.overlay(own);
  return whole;
}

}  // namespace

Settings::Settings(const Files& files, const Layer& own, Options base,
                   std::string_view project_path)
    : Settings(files, own, over_its_preset(own), std::move(base), project_path) {}

Settings::Settings(const Files& files, const Layer& own, const Layer& whole, Options base,
                   std::string_view project_path)
    : layer(own),
      project_file(project_path),
      options(std::move(base)),
      stage(whole.stage),
      variants(whole.axes),
      includes(files, whole.include_root ? *whole.include_root : folder_of(project_path),
               whole.include_folders, whole.include_suffixes) {
  options.profile = whole.profile.value_or(Profile::automatic);
  options.api = whole.api.value_or(Api::automatic);
  options.extensions = whole.extensions.value_or(Extensions());
  options.warnings_as_errors = whole.warnings_as_errors.value_or(false);
  options.include_once = whole.include_once.value_or(false);
  options.silenced_warnings = whole.silenced_warnings;
  options.attribute_locations = whole.attribute_locations;
  options.read_include = [this](const IncludeRequest& request) -> std::optional<File> {
    const std::shared_ptr<const File> file = includes.find(request);
    return file ? std::optional(*file) : std::nullopt;
  };
  if (!project_path.empty()) sources.emplace_back(project_path);
  if (own.preset) append(sources, own.preset->sources);
  if (whole.limits) {
    options.limits = whole.limits->limits;
    options.minimum_limits = whole.limits->is_minimum;
    if (!whole.limits->file.empty()) sources.push_back(whole.limits->file);
  }
  vertex_.macros = fragment_.macros = other_.macros = whole.macros;
  append(vertex_.macros, whole.vertex_macros);
  append(fragment_.macros, whole.fragment_macros);
  for (const Prelude& prelude : whole.preludes) {
    const File file =
        prelude.text ? File{prelude.path, *prelude.text} : read_shader_part(files, prelude.path);
    if (prelude.stage != Stage::fragment) vertex_.preludes.push_back(file);
    if (prelude.stage != Stage::vertex) fragment_.preludes.push_back(file);
    if (!prelude.stage) other_.preludes.push_back(file);
  }
}

const Settings::OfStage& Settings::of(std::optional<Stage> of_stage) const {
  if (of_stage == Stage::vertex) return vertex_;
  return of_stage == Stage::fragment ? fragment_ : other_;
}

std::span<const File> Settings::preludes(std::optional<Stage> of_stage) const {
  return of(of_stage).preludes;
}

std::span<const MacroOption> Settings::macros(std::optional<Stage> of_stage) const {
  return of(of_stage).macros;
}

bool Settings::depend_on_stage() const {
  const auto size_of = [](const OfStage& own) { return own.macros.size() + own.preludes.size(); };
  return size_of(vertex_) + size_of(fragment_) != 2 * size_of(other_);
}

Project::Project(ProjectFile read, std::string folder)
    : file(std::move(read)),
      root(std::move(folder)),
      exclusions({file.excluded}),
      has_matched(file.overrides.size()) {
  std::vector<std::span<const Glob>> lists;
  lists.reserve(file.overrides.size());
  for (const Override& override : file.overrides) lists.emplace_back(override.files);
  overrides = GlobLists(lists);
}

std::vector<std::uint32_t> Project::match_overrides(std::string_view path_from_root) {
  std::vector<std::uint32_t> matches = overrides.selecting(path_from_root);
  for (const std::uint32_t index : matches) has_matched[index] = true;
  return matches;
}

Project& Projects::in_charge_of(std::string_view path) {
  if (!order_.finds_config) return none_;
  const std::string_view folder = folder_of(path);
  if (latest_ && folder == latest_folder_) return *latest_;
  if (order_.config_file) {
    latest_ = &load(*order_.config_file);
  } else {
    if (by_folder_.size() > most_folders_remembered) by_folder_.clear();
    folders_.list(folder);  // kept, since the shader's other stages are looked for there next
    latest_ = &search(files_.absolute(folder), path);
  }
  latest_folder_ = folder;
  return *latest_;
}

Project& Projects::search(const std::string& folder, std::string_view seen_from) {
  if (const auto known = by_folder_.find(folder); known != by_folder_.end()) return *known->second;
  Project* project = &none_;
  if (const auto path = project_file_in(folder, *folders_.list_project_files(folder))) {
    project = &load(files_.spelt_like(*path, seen_from));
  } else if (folder != files_.root_of(folder)) {
    project = &search(std::string(folder_above(folder)), seen_from);
  }
  by_folder_.emplace(folder, project);
  return *project;
}

std::optional<std::string> Projects::project_file_in(const std::string& folder,
                                                     const Listing& listing) const {
  const std::span<const std::string> names = listing.project_files();
  if (names.size() > 1) {
    fail(Problem::bad_configuration, files_.relative(folder + names[0]),
         fmt::format("its folder also has `{}`, and only one can hold", names[1]));
  }
  if (!names.empty()) return folder + names[0];
  // A folder that cannot be listed may still let its files be opened.
  std::string path = folder + std::string(project_file_name);
  return listing.error() && files_.status(path) ? std::optional(std::move(path)) : std::nullopt;
}

Project& Projects::load(const std::string& path) {
  const std::string key = files_.absolute(path);
  if (const auto known = by_path_.find(key); known != by_path_.end()) return known->second;
  return by_path_.try_emplace(key, read_project_file(files_, path), std::string(folder_of(key)))
      .first->second;
}

bool Projects::excludes(std::string_view path) {
  const Project& project = in_charge_of(path);
  return !project.file.excluded.empty() &&
         !project.exclusions.selecting(files_.relative(path, project.root)).empty();
}

const Settings& Projects::settings_for(std::span<const std::string_view> paths) {
  Project& project = in_charge_of(paths.back());
  std::vector<std::uint32_t> matches;
  for (const std::string_view path : project.file.overrides.empty() ? paths.first(0) : paths) {
    const std::string from_root = files_.relative(path, project.root);
    project.rules_outside_root |= files_.leads_outside(from_root);
    std::ranges::copy(project.match_overrides(from_root), std::back_inserter(matches));
  }
  sort_and_deduplicate(matches);
  if (const auto known = project.settings.find(matches); known != project.settings.end()) {
    return known->second;
  }
  Layer layer = project.file.layer;
  for (const std::uint32_t index : matches) layer.overlay(project.file.overrides[index].layer);
  layer.overlay(order_.layer);
  if (order_.is_textual()) layer.axes.clear();
  Options options = order_.translation.value_or(Options());
  options.reflect =
      order_.command == Command::reflect || order_.to.header || order_.to.has_reflection;
  Settings& settings =
      project.settings.try_emplace(matches, files_, layer, std::move(options), project.file.path)
          .first->second;
  // esslc.toml speaks for every target, so only the caller's own locations can be an unused option.
  if (order_.layer.attribute_locations.empty() && !settings.options.attribute_locations.empty() &&
      std::ranges::count(unused_options(settings.options), "--attribute") != 0) {
    settings.options.attribute_locations.clear();
  }
  return settings;
}

}  // namespace esslc::project
