#pragma once

#include <string>
#include <string_view>

namespace esslc::project {

// Gives the same text for names that differ only in letter case or in how an accent is encoded.
// macOS and Windows take some of those for one name, so they must mean the same everywhere.
std::string fold_name(std::string_view name);

// A quick test that is false for most names whose folding does not start with `folded`.
bool may_fold_to_start_with(std::string_view name, std::string_view folded);

}  // namespace esslc::project
