// runtime/threads/thread.h: a thread that takes none of the host's signals, and has a stack that is large enough for
// LLVM whatever `ulimit -s` says.
#pragma once

#include <pthread.h>

#include <functional>
#include <memory>

namespace hunch {

class Thread {
 public:
  // Null if the system refuses another thread.
  static std::unique_ptr<Thread> start(std::function<void()> work);
  // Waits for `work` to return.
  ~Thread();

 private:
  explicit Thread(std::function<void()> work) : work_(std::move(work)) {}
  static void* run(void* thread);

  const std::function<void()> work_;
  pthread_t handle_{};
  bool is_started_ = false;
};

}  // namespace hunch
