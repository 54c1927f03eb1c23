#include "translator/tools/cli/signals.h"

#include <atomic>
#include <csignal>

#include "translator/tools/cli/platform/platform.h"

namespace esslc::cli {
namespace {

// The handler may run on any thread, so one word holds these two or the number of a signal.
constexpr int idle = 0;
constexpr int delaying = -1;
std::atomic<int> state = idle;
static_assert(std::atomic<int>::is_always_lock_free);

void end_by(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void handle(int number) {
  if (state.exchange(number) == idle) end_by(number);
}

void enter(int next) {
  const int earlier = state.exchange(next);
  if (earlier != idle && earlier != delaying) end_by(earlier);
}

// A signal that the parent has set to be ignored, as nohup does, stays so.
bool install_handlers() {
  for (const int number : platform::termination_signals()) {
    if (std::signal(number, handle) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  return true;
}

}  // namespace

DelayedTermination::DelayedTermination() {
  [[maybe_unused]] static const bool is_installed = install_handlers();
  enter(delaying);
}

DelayedTermination::~DelayedTermination() { enter(idle); }

}  // namespace esslc::cli
