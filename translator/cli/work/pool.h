#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "translator/cli/work/worker.h"

namespace esslc::cli {

// Does tasks on several threads, and hands them back on the caller's thread in the order in which
// they came. The caller's thread works too, and only a few tasks are ever held at once.
class Pool {
 public:
  // With 0 threads, it takes one for each core.
  Pool(Command command, unsigned threads, std::function<void(Task&)> deliver);
  ~Pool();

  void submit(Task task);
  void drain();

 private:
  struct Batch {
    std::vector<Task> tasks;
    std::exception_ptr error;
    bool is_done = false;
  };

  void publish();
  void add_thread();
  void help(Worker& worker, std::unique_lock<std::mutex>& lock);
  void serve();
  void deliver_until(std::size_t batches_left);

  Command command_;
  unsigned thread_limit_;
  std::function<void(Task&)> deliver_;
  Worker own_worker_;
  std::vector<Task> gathered_;
  std::size_t batches_made_ = 0;
  std::vector<std::thread> threads_;

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_finished_;
  std::deque<Batch> batches_;
  std::size_t claimed_ = 0;  // how many at the front are done or being done
  bool is_closing_ = false;
};

}  // namespace esslc::cli
