#include "translator/project/work/scheduler.h"

#include <utility>

namespace esslc::project {
namespace {

class SerialScheduler final : public Scheduler {
 public:
  SerialScheduler(const Worker::Context& context, Deliver deliver)
      : worker_(context), deliver_(std::move(deliver)) {}

  void submit(Task task) override {
    worker_.run(task);
    deliver_(task);
  }

  void drain() override {}

 private:
  Worker worker_;
  Deliver deliver_;
};

}  // namespace

std::unique_ptr<Scheduler> make_serial_scheduler(const Worker::Context& context,
                                                 Scheduler::Deliver deliver) {
  return std::make_unique<SerialScheduler>(context, std::move(deliver));
}

}  // namespace esslc::project
