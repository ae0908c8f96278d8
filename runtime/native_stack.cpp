#include "runtime/native_stack.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "runtime/heap/system_memory.h"

namespace hunch {

// The kernel puts the program's name at the very top, and counts `ulimit -s` from there.
static NativeStack stack_of_main_thread() {
  constexpr size_t size_if_unlimited = size_t{1} << 30;
  const auto* name = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  auto base = reinterpret_cast<uintptr_t>(name + std::strlen(name));
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  return {.base = base, .end = base - std::min<size_t>(limit.rlim_cur, size_if_unlimited)};
}

NativeStack NativeStack::of_this_thread() {
  pthread_attr_t attributes;
  int error = pthread_getattr_np(pthread_self(), &attributes);
  if (error == ENOMEM) out_of_memory();
  // For the main thread alone it reads /proc, which a sandbox may not have.
  if (error != 0) return stack_of_main_thread();
  void* lowest = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  auto end = reinterpret_cast<uintptr_t>(lowest);
  return {.base = end + size, .end = end};
}

}  // namespace hunch
