#pragma once

#include <chrono>
#include <cstddef>

namespace esslc::cli {

// A count on the terminal's last line, once a run has taken long enough to wonder about.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  void count(std::size_t shaders);
  void erase();  // before anything else is printed

 private:
  using Clock = std::chrono::steady_clock;

  bool is_enabled_;
  bool is_shown_ = false;
  std::size_t done_ = 0;
  Clock::time_point next_showing_;
};

}  // namespace esslc::cli
