#pragma once

#include <span>

#include "translator/workspace.h"

namespace esslc {

enum class Action : std::uint8_t { check, translate };

// Takes one stage, or the stages of a program, from source to output. What is wrong is left
// in each unit's diagnostics and in the workspace's `link_diagnostics`.
void run_pipeline(Workspace& workspace, std::span<Unit* const> units, const Options& options,
                  Action action, Reflection& reflection);

// Runs a step that may give up. It will have reported why.
template <class Step>
void attempt(const Step& step) {
  try {
    step();
  } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace esslc
