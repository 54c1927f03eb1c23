#pragma once

#include <span>
#include <vector>

#include "translator/project/hosts/engines.h"
#include "translator/project/work/worker.h"

namespace esslc::project {

struct Trial {
  Task task;
  Surroundings surroundings;
  bool is_guess = false;  // its form is of no preset, but one that hosts commonly have
};

struct Circumstances {
  const Worker::Context& context;
  std::span<const StageOutcome> unaided;  // if the trial is a guess, what came without one
  bool host_is_known;
};

// For the best trial of embedded shaders. In each open shader, one warning `not-checked` replaces
// the errors that a host could cure. All diagnostics then have the user's own positions.
void pardon(const Job& job, Trial& trial, const Circumstances& circumstances);

// For any other. In a check, a name that the preset has only at times becomes `not-checked`.
void advise(const Job& job, Trial& trial, bool is_check);

// Adds to an error's help the built-in preset that declares its missing name.
void name_presets(std::vector<Diagnostic>& diagnostics, const Preset* applied);

}  // namespace esslc::project
