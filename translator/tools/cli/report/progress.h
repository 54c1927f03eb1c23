#pragma once

#include <chrono>
#include <cstddef>

namespace esslc::cli {

// On a terminal: a count on the last line, once a run has taken long enough to wonder about, and a
// summary at the end.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  void count(std::size_t shaders);
  void erase();  // before anything else is printed
  void summarise(std::size_t shaders, std::size_t programs, std::size_t errors);

 private:
  using Clock = std::chrono::steady_clock;

  bool is_enabled_;
  bool is_shown_ = false;
  std::size_t done_ = 0;
  Clock::time_point next_showing_;
};

}  // namespace esslc::cli
