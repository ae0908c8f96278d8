// tests/runtime/without_traces.h: keeps a test's own pointers from the collector's scan of the stack.
#pragma once

namespace hunch {

template <class Action>
[[gnu::noinline]] void run_deep(Action& action) {
  action();
}

[[gnu::noinline]] inline void wipe_stack() {
  volatile char area[64 * 1024];
  for (volatile char& byte : area) byte = 0;
}

// Runs `action` in frames of its own, and then wipes them.
template <class Action>
void without_traces(Action action) {
  run_deep(action);
  wipe_stack();
}

}  // namespace hunch
