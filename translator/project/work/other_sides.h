#pragma once

#include <esslc/options.h>
#include <esslc/result.h>

namespace esslc::project {

// A translation to text fails on a fault in any side of a device's choice. Reflection describes
// only the desktop browser's side, so these make such a fault the warning that a check gives.
void excuse_other_sides(Result& stage, const Options& options);
void excuse_other_sides(StagesResult& program, const Options& options);

}  // namespace esslc::project
