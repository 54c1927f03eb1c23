#pragma once

#include <pthread.h>

#include <cstddef>
#include <future>
#include <new>
#include <utility>

namespace esslc {

// Runs `work` on a thread with a stack of this size, and gives what it returns or throws. The
// standard's threads cannot be told a size. Only the pages that are touched cost memory.
template <class Work>
auto on_stack_of(std::size_t stack_size, Work work) {
  std::packaged_task task(std::move(work));
  const auto run = [](void* argument) -> void* {
    (*static_cast<decltype(task)*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size);
  pthread_t thread{};
  const int failure = pthread_create(&thread, &attributes, run, &task);
  pthread_attr_destroy(&attributes);
  if (failure != 0) throw std::bad_alloc();
  pthread_join(thread, nullptr);
  return task.get_future().get();
}

}  // namespace esslc
