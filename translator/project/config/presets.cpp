#include "translator/project/config/presets.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/config/config_files.h"

namespace esslc::project {
namespace {

constexpr std::pair<std::string_view, std::string_view> built_in_files[] = {
#include <built_in_presets.inc>
};

}  // namespace

std::optional<std::string_view> built_in_file(std::string_view path) {
  for (const auto& [name, text] : built_in_files) {
    if (name == path) return text;
  }
  return std::nullopt;
}

const std::shared_ptr<const Preset>& built_in_preset(std::string_view name) {
  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<const Preset>, std::less<>> presets;
  const std::lock_guard lock(mutex);
  if (const auto known = presets.find(name); known != presets.end()) return known->second;
  return presets.emplace(name, std::make_shared<const Preset>(read_built_in_preset(name)))
      .first->second;
}

std::shared_ptr<const Preset> parse_preset(const Files& files, std::string_view word,
                                           std::string_view folder) {
  if (word == "none") return std::make_shared<const Preset>();
  if (std::ranges::count(engine_names, word) != 0) return built_in_preset(word);
  const std::string path = files.join(folder, word);
  if (!files.is_regular_file(path)) {
    fail_usage(fmt::format("`{}` is neither a preset nor a file", word),
               suggestion(word, engine_names));
  }
  return std::make_shared<const Preset>(read_preset_file(files, path));
}

}  // namespace esslc::project
