#pragma once

#include <vector>

#include <esslc/diagnostic.h>

#include "translator/tools/cli/request.h"

namespace esslc::cli {

// The warning `unused-option` for each option that the rest of the request leaves without effect.
// The compiler gives it for those that the target has no use for.
std::vector<Diagnostic> idle_options(const Request& request, const project::Files& files);

}  // namespace esslc::cli
