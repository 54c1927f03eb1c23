// The export behind `npx esslc`.

#include "translator/tools/cli/command.h"

#include <algorithm>

#include "translator/tools/npm/wasm/channel.h"
#include "translator/tools/npm/wasm/diagnostics.h"

namespace esslc::npm {
namespace {

// A module has one thread, whatever `-j` allows.
project::MakeScheduler rewording_scheduler(unsigned /*threads*/) {
  return [](const project::Worker::Context& context, project::Scheduler::Deliver deliver) {
    return project::make_serial_scheduler(context, [deliver](project::Task& task) {
      for (auto& stage : task.stages) std::ranges::for_each(stage.diagnostics, reword_for_npm);
      std::ranges::for_each(task.link_diagnostics, reword_for_npm);
      deliver(task);
    });
  };
}

}  // namespace

// The arguments wait in the channel, where platform::start receives them.
ESSLC_EXPORT("runCommand") int esslc_npm_run_command(int argument_count) {
  return cli::run_command(argument_count + 1, nullptr, {.scheduler_for = rewording_scheduler});
}

}  // namespace esslc::npm
