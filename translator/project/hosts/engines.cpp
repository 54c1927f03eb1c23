#include "translator/project/hosts/engines.h"

#include <algorithm>
#include <charconv>

#include <nlohmann/json.hpp>

#include "translator/base/format.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

// Of the package in a folder. A malformed one has no keys.
std::optional<nlohmann::json> manifest_in(const Files& files, std::string_view folder) {
  const std::string path = fmt::format("{}package.json", folder);
  const auto status = files.status(path);
  if (!status || status->kind != FileKind::regular) return std::nullopt;
  std::string buffer;
  return nlohmann::json::parse(files.peek(path, *status, buffer).value_or(""), nullptr, false);
}

int version_in(const nlohmann::json& json) {
  const auto found = json.find("version");
  if (found == json.end() || !found->is_string()) return 0;
  std::string_view rest = found->get_ref<const std::string&>();
  const auto take_number = [&] {
    const std::string_view digits = take_until(rest, '.');
    std::uint16_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
  };
  const int major = take_number();
  return 1000 * major + take_number();
}

// "three/addons/a.js", "https://unpkg.com/three@0.160.0" and "libs/three.min.js" all name three.
bool names_engine(std::string_view specifier, std::string_view engine) {
  if (specifier == engine) return true;
  const bool is_package = package_named_by(specifier).has_value() && !specifier.ends_with(".js");
  const std::string_view stem = engine.substr(0, engine.rfind(".js"));
  for (bool is_first = true; !specifier.empty(); is_first = false) {
    const std::string_view part = take_until(specifier, '/');
    if (part == engine && is_first) return true;
    if (is_package) break;
    if (part.starts_with(fmt::format("{}@", engine))) return true;
    for (const std::string_view ending :
         {".js", ".min.js", ".module.js", ".module.min.js", ".mjs"}) {
      if (specifier.empty() && part == fmt::format("{}{}", stem, ending)) return true;
    }
  }
  return false;
}

bool is_used(const Preset& preset, const Container& container) {
  for (const std::string& engine : preset.imports) {
    const auto is_engine = [&](const std::string& import) { return names_engine(import, engine); };
    if (std::ranges::any_of(container.imports, is_engine)) return true;
  }
  return !preset.global.empty() && contains(container.file->text(), "new " + preset.global + '.');
}

}  // namespace

std::optional<std::string_view> package_named_by(std::string_view specifier) {
  if (specifier.empty() || contains("./#~", specifier.substr(0, 1)) || contains(specifier, ":") ||
      specifier.starts_with("@/")) {
    return std::nullopt;
  }
  const std::size_t scope = specifier.starts_with('@') ? specifier.find('/') + 1 : 0;
  return specifier.substr(0, specifier.find('/', scope));
}

const Preset* preset_used_by(const Container& container) {
  for (const std::string_view name : engine_names) {
    const Preset& preset = *built_in_preset(name);
    if (is_used(preset, container)) return &preset;
  }
  return nullptr;
}

const Settings& Engines::settings_in(const Settings& own, const Surroundings& surroundings) {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<Settings>& settings = settings_[{&own, surroundings}];
  if (settings) return *settings;

  const auto [preset, form, package, has_own_preludes, forgives_includes] = surroundings;
  Layer layer = preset ? preset->layer : Layer();
  if (package) {
    for (const std::string& folder : preset->package_include_folders) {
      layer.include_folders.push_back(files_.tidy_folder(package->folder + folder));
    }
    if (!preset->version_macro.empty()) {
      layer.macros.push_back({preset->version_macro, std::to_string(package->version)});
    }
  }
  if (form) layer.overlay(form->layer);
  layer.overlay(own.layer);
  if (!has_own_preludes) layer.preludes.clear();
  layer.preset = nullptr;
  layer.warnings_as_errors = false;
  settings = std::make_unique<Settings>(files_, layer, own.options, own.project_file);
  if (forgives_includes) {
    settings->options.read_include =
        [read = settings->options.read_include](const IncludeRequest& request) {
          return read(request).value_or(File{.name = fmt::format("<{}>", request.name)});
        };
  }
  return *settings;
}

const Package* Engines::find_package(std::string_view name, std::string_view path) {
  if (name.empty()) return nullptr;
  const std::lock_guard lock(mutex_);
  const std::string folder = files_.absolute(folder_of(path));
  const Package* found = package_above(name, folder);
  if (!found) return nullptr;
  // Its files are then named in diagnostics as the shader is.
  const std::string spelling = files_.spelt_like(found->folder, path);
  return &packages_.try_emplace(spelling, Package{spelling, found->version}).first->second;
}

std::vector<std::string> Engines::graphics_dependencies(std::string_view path) const {
  const std::string whole = files_.absolute(path);
  std::vector<std::string> names;
  for (std::string_view folder = folder_of(whole); !folder.empty(); folder = folder_above(folder)) {
    const auto manifest = manifest_in(files_, folder);
    if (!manifest) continue;
    for (const char* key : {"dependencies", "peerDependencies"}) {
      const auto list = manifest->find(key);
      if (list == manifest->end() || !list->is_object()) continue;
      for (const auto& item : list->items()) {
        if (contains(item.key(), "gl") || contains(item.key(), "shader")) {
          names.push_back(item.key());
        }
      }
    }
    break;
  }
  return names;
}

const Package* Engines::package_above(std::string_view name, const std::string& folder) {
  const std::string home = fmt::format("{}node_modules/{}/", folder, name);
  if (const auto known = nearest_packages_.find(home); known != nearest_packages_.end()) {
    return known->second;
  }
  const Package* package = nullptr;
  if (const auto manifest = manifest_in(files_, home)) {
    const int version = version_in(*manifest);
    package = &packages_.try_emplace(home, Package{home, version}).first->second;
  } else if (folder != files_.root_of(folder)) {
    package = package_above(name, std::string(folder_above(folder)));
  }
  return nearest_packages_[home] = package;
}

}  // namespace esslc::project
