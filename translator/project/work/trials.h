#pragma once

#include <functional>

#include "translator/project/work/worker.h"

// For a job whose text may not be all that the browser is given: it lies in a script or a page, or
// has a preset. It is tried in each form that its host may give it, until one passes.
//
//   the preset's forms, or the text as it stands -> what hosts commonly add -> excuses
//
// The last two steps are only for a check of embedded shaders.
namespace esslc::project {

using RunPlainly = std::function<void(Task&)>;

bool needs_trials(const Job& job);
void run_trials(Task& task, const Worker::Context& context, const RunPlainly& run);

// After a job without a preset has failed: tries Shadertoy's on a shader that is written for it,
// and else names the preset that has an undeclared name.
void reconsider(Task& task, const Worker::Context& context, const RunPlainly& run);

}  // namespace esslc::project
