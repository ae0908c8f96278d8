#include "runtime/threads/thread.h"

#include <csignal>

namespace hunch {

constexpr size_t stack_bytes = 8 << 20;

std::unique_ptr<Thread> Thread::start(std::function<void()> work) {
  std::unique_ptr<Thread> thread(new Thread(std::move(work)));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  sigset_t all_signals;
  sigfillset(&all_signals);
  pthread_attr_setsigmask_np(&attributes, &all_signals);
  thread->is_started_ = pthread_create(&thread->handle_, &attributes, run, thread.get()) == 0;
  pthread_attr_destroy(&attributes);
  if (!thread->is_started_) return nullptr;
  return thread;
}

Thread::~Thread() {
  if (is_started_) pthread_join(handle_, nullptr);
}

void* Thread::run(void* thread) {
  static_cast<Thread*>(thread)->work_();
  return nullptr;
}

}  // namespace hunch
