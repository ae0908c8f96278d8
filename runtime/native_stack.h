// runtime/native_stack.h: where the stack of the calling thread lies.
#pragma once

#include <cstdint>

namespace hunch {

struct NativeStack {
  static NativeStack of_this_thread();

  uintptr_t base;  // It grows down from here.
  uintptr_t end;
};

}  // namespace hunch
