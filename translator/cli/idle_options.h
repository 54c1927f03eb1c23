#pragma once

#include <vector>

#include <esslc/diagnostic.h>

#include "translator/cli/request.h"

namespace esslc::cli {

// The warning `unused-option`, which is about the run as a whole.
Diagnostic unused_option(std::string message);

// That warning for each option that the rest of the request leaves without effect. The compiler
// gives it for those that the target has no use for.
std::vector<Diagnostic> idle_options(const Request& request, const project::Files& files);

}  // namespace esslc::cli
