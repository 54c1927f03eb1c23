#include "translator/tools/cli/report/progress.h"

#include <utility>

#include "translator/base/format.h"
#include "translator/tools/cli/platform/platform.h"
#include "translator/tools/cli/streams.h"

namespace esslc::cli {
namespace {

constexpr std::chrono::milliseconds first_wait{500};
constexpr std::chrono::milliseconds interval{100};

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count == 0 ? "no" : std::to_string(count), noun,
                     count == 1 ? "" : "s");
}

}  // namespace

Progress::Progress()
    : is_enabled_(platform::takes_escape_sequences(stderr)),
      next_showing_(Clock::now() + first_wait) {}

void Progress::count(std::size_t shaders) {
  done_ += shaders;
  if (!is_enabled_ || Clock::now() < next_showing_) return;
  write_to(stderr, fmt::format("\r\033[Kesslc: {} shaders done\r", done_));
  is_shown_ = true;
  next_showing_ = Clock::now() + interval;
}

void Progress::summarise(std::size_t shaders, std::size_t programs, std::size_t errors) {
  if (!is_enabled_) return;
  erase();
  write_to(stderr, fmt::format("Checked {} and {}: {}\n", counted(shaders, "shader"),
                               counted(programs, "program"), counted(errors, "error")));
}

void Progress::erase() {
  if (std::exchange(is_shown_, false)) write_to(stderr, "\033[K");
}

}  // namespace esslc::cli
