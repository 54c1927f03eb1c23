// Stands in for include_folders.cpp in a build that has no disk, such as the npm package's.

#include "translator/front/preprocess/include_folders.h"

namespace esslc::pp {

std::optional<std::string> find_in_folders(const IncludeRequest&, std::span<const std::string>) {
  return {};
}

std::string normal_path(std::string_view path) { return std::string(path); }

std::optional<std::string> read_at_most(const std::string&, std::size_t) { return {}; }

}  // namespace esslc::pp
