#pragma once

#include "translator/project/work/scheduler.h"

namespace esslc::cli {

// Does tasks on up to that many threads, or with 0 on one for each core. The caller's thread works
// too, and only a few tasks are ever held at once.
project::MakeScheduler thread_pool(unsigned threads);

}  // namespace esslc::cli
