#include "translator/tools/cli/pool.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "translator/tools/cli/platform/platform.h"

namespace esslc::cli {
namespace {

using namespace project;

// Batches start small, so that a few slow shaders still spread over the cores, and grow, so that
// many quick ones seldom meet at the lock.
constexpr std::size_t largest_batch = 16;
constexpr std::size_t batches_of_each_size = 4;
constexpr std::size_t batches_for_each_thread = 4;
constexpr std::size_t batches_worth_a_thread = 3;

class Pool final : public Scheduler {
 public:
  Pool(const Worker::Context& context, unsigned threads, Deliver deliver)
      : context_(context),
        thread_limit_(threads),
        deliver_(std::move(deliver)),
        own_worker_(context) {}
  ~Pool() override;

  void submit(Task task) override;
  void drain() override;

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

  Worker::Context context_;
  std::size_t thread_limit_;
  Deliver deliver_;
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

Pool::~Pool() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  has_work_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Pool::submit(Task task) {
  const std::size_t size = std::min(1 + batches_made_ / batches_of_each_size, largest_batch);
  gathered_.reserve(size);
  gathered_.push_back(std::move(task));
  if (gathered_.size() < size) return;
  publish();
  if (batches_made_ >= batches_worth_a_thread) add_thread();
  deliver_until(thread_limit_ == 1 ? 0 : batches_for_each_thread * (threads_.size() + 1));
}

void Pool::drain() {
  if (!gathered_.empty()) publish();
  deliver_until(0);
}

void Pool::publish() {
  {
    const std::lock_guard lock(mutex_);
    batches_.push_back({std::exchange(gathered_, {})});
  }
  has_work_.notify_one();
  ++batches_made_;
}

void Pool::add_thread() {
  if (thread_limit_ == 0) thread_limit_ = std::max(1U, std::thread::hardware_concurrency());
  if (threads_.size() + 1 >= thread_limit_) return;
  try {
    platform::move_to_another_core(threads_.emplace_back([this] { serve(); }));
  } catch (const std::system_error&) {
    thread_limit_ = threads_.size() + 1;  // the system allows no more, and these will do
  }
}

// Does the next batch. The lock is held before and after.
void Pool::help(Worker& worker, std::unique_lock<std::mutex>& lock) {
  Batch& batch = batches_[claimed_++];
  lock.unlock();
  try {
    for (Task& task : batch.tasks) worker.run(task);
  } catch (...) {
    batch.error = std::current_exception();
  }
  lock.lock();
  batch.is_done = true;
  has_finished_.notify_one();
}

void Pool::serve() {
  Worker worker(context_);
  std::unique_lock lock(mutex_);
  while (true) {
    has_work_.wait(lock, [this] { return is_closing_ || claimed_ < batches_.size(); });
    if (is_closing_) return;
    help(worker, lock);
  }
}

void Pool::deliver_until(std::size_t batches_left) {
  std::unique_lock lock(mutex_);
  while (batches_.size() > batches_left) {
    if (batches_.front().is_done) {
      Batch batch = std::move(batches_.front());
      batches_.pop_front();
      --claimed_;
      lock.unlock();
      if (batch.error) std::rethrow_exception(batch.error);
      for (Task& task : batch.tasks) deliver_(task);
      batch.tasks.clear();
      lock.lock();
    } else if (claimed_ < batches_.size()) {
      help(own_worker_, lock);
    } else {
      has_finished_.wait(lock);
    }
  }
}

}  // namespace

MakeScheduler thread_pool(unsigned threads) {
  if (threads == 1) return make_serial_scheduler;
  return [threads](const Worker::Context& context, Scheduler::Deliver deliver) {
    return std::make_unique<Pool>(context, threads, std::move(deliver));
  };
}

}  // namespace esslc::cli
