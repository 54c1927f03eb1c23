#pragma once

namespace esslc::cli {

// While one exists, a signal that would end the process waits until it is gone. So an interrupted
// run leaves no temporary file. There is one at a time.
class DelayedTermination {
 public:
  DelayedTermination();
  DelayedTermination(const DelayedTermination&) = delete;
  DelayedTermination& operator=(const DelayedTermination&) = delete;
  ~DelayedTermination();
};

}  // namespace esslc::cli
