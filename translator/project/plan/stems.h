#pragma once

#include <optional>
#include <string>

#include "translator/project/base/paths.h"

namespace esslc::project {

// What the stages of a program share, if the name tells a stage: its folder and its folded stem.
std::optional<std::string> stem_key(const Paths& paths, const std::string& path);

// Whether the names tell different stages, and have the same key.
bool are_stages_of_one_stem(const Paths& paths, const std::string& a, const std::string& b);

}  // namespace esslc::project
