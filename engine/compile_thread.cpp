#include "engine/compile_thread.h"

#include <csignal>

namespace hunch {

constexpr size_t stack_bytes = 8 << 20;

std::unique_ptr<CompileThread> CompileThread::start(std::function<void()> work) {
  std::unique_ptr<CompileThread> thread(new CompileThread(std::move(work)));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  thread->is_started_ = pthread_create(&thread->handle_, &attributes, run, thread.get()) == 0;
  pthread_attr_destroy(&attributes);
  if (!thread->is_started_) return nullptr;
  return thread;
}

CompileThread::~CompileThread() {
  if (is_started_) pthread_join(handle_, nullptr);
}

void* CompileThread::run(void* thread) {
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  static_cast<CompileThread*>(thread)->work_();
  return nullptr;
}

}  // namespace hunch
