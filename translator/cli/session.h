#pragma once

#include "translator/cli/base/problem.h"
#include "translator/cli/options/request.h"

namespace esslc::cli {

// Does all that was asked, and reports what went wrong.
//
//   planner -> jobs -> pool of workers -> verdicts, in order -> report and products
ExitStatus run(const Request& request);

}  // namespace esslc::cli
