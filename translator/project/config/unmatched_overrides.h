#pragma once

#include <vector>

#include <esslc/diagnostic.h>

#include "translator/project/config/settings.h"

namespace esslc::project {

// A warning for each [[override]] that matches no file of its project. Those that the run's own
// files did not match take a search. Unless the run has itself searched a folder, that search gives
// up in a large project, and then proves nothing.
std::vector<Diagnostic> unmatched_overrides(Projects& projects, Folders& folders,
                                            bool run_has_searched);

}  // namespace esslc::project
