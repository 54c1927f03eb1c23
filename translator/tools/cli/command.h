#pragma once

#include <esslc/compiler.h>

#include "translator/project/work/scheduler.h"

namespace esslc::cli {

// What differs between the native command and the npm package's, apart from platform/.
struct Abilities {
  const Bridge* bridge = nullptr;
  project::MakeScheduler (*scheduler_for)(unsigned threads);  // 0 for one on each core
};

// The whole command. It gives the exit status.
int run_command(int argc, char** argv, const Abilities& abilities);

}  // namespace esslc::cli
