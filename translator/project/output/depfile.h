#pragma once

#include <set>
#include <span>
#include <string>

#include "translator/project/base/paths.h"

namespace esslc::project {

// A rule for Make and Ninja. A name that one of its readers would misread is thrown as a Failure.
std::string depfile_text(const Paths& paths, std::span<const std::string> targets,
                         const std::set<std::string>& inputs, bool make_reads_it);

}  // namespace esslc::project
