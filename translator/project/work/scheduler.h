#pragma once

#include <functional>
#include <memory>

#include "translator/project/work/worker.h"

namespace esslc::project {

// Has workers do tasks, and delivers them on the caller's thread in the order in which they came.
class Scheduler {
 public:
  using Deliver = std::function<void(Task&)>;

  virtual ~Scheduler() = default;

  virtual void submit(Task task) = 0;
  virtual void drain() = 0;  // delivers all that were submitted
};

using MakeScheduler =
    std::function<std::unique_ptr<Scheduler>(const Worker::Context&, Scheduler::Deliver)>;

// It does each task at once, and starts no thread.
std::unique_ptr<Scheduler> make_serial_scheduler(const Worker::Context& context,
                                                 Scheduler::Deliver deliver);

}  // namespace esslc::project
