// engine/compile_thread.h: a thread with a stack that is large enough for LLVM. That of std::thread follows `ulimit
// -s`.
#pragma once

#include <pthread.h>

#include <functional>
#include <memory>

namespace hunch {

class CompileThread {
 public:
  // Null if the system refuses another thread.
  static std::unique_ptr<CompileThread> start(std::function<void()> work);
  // Waits for `work` to return.
  ~CompileThread();

 private:
  explicit CompileThread(std::function<void()> work) : work_(std::move(work)) {}
  static void* run(void* thread);

  const std::function<void()> work_;
  pthread_t handle_{};
  bool is_started_ = false;
};

}  // namespace hunch
