// runtime/threads/process_wide.h: the one T that all engines of a process share. It lives while any of them holds it.
#pragma once

#include <unistd.h>

#include <memory>
#include <mutex>

namespace hunch {

template <class T>
std::shared_ptr<T> process_wide() {
  [[clang::no_destroy]] static std::mutex mutex;
  [[clang::no_destroy]] static std::weak_ptr<T> instance;
  static pid_t owner = 0;
  std::lock_guard lock(mutex);
  // After `fork`, the threads of the parent's do not exist.
  std::shared_ptr<T> shared = owner == getpid() ? instance.lock() : nullptr;
  if (shared) return shared;
  shared = std::make_shared<T>();
  instance = shared;
  owner = getpid();
  return shared;
}

}  // namespace hunch
