#pragma once

#ifdef _WIN32
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#endif

#include <cstddef>
#include <future>
#include <new>
#include <utility>

namespace esslc {

// False if the thread could not be started.
template <class Task>
bool run_on_new_thread(std::size_t stack_size, Task& task) {
#ifdef _WIN32
  const auto run = [](void* argument) -> unsigned {
    (*static_cast<Task*>(argument))();
    return 0;
  };
  const auto thread =
      reinterpret_cast<HANDLE>(_beginthreadex(nullptr, static_cast<unsigned>(stack_size), run,
                                              &task, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (thread == nullptr) return false;
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
#else
  const auto run = [](void* argument) -> void* {
    (*static_cast<Task*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size);
  pthread_t thread{};
  const int failure = pthread_create(&thread, &attributes, run, &task);
  pthread_attr_destroy(&attributes);
  if (failure != 0) return false;
  pthread_join(thread, nullptr);
#endif
  return true;
}

// Runs `work` on a thread with a stack of this size, and gives what it returns or throws. The
// standard's threads cannot be told a size. Only the pages that are touched cost memory.
template <class Work>
auto on_stack_of(std::size_t stack_size, Work work) {
  std::packaged_task<decltype(work())()> task(std::move(work));
  auto result = task.get_future();
  if (!run_on_new_thread(stack_size, task)) throw std::bad_alloc();
  return result.get();
}

}  // namespace esslc
