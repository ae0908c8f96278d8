// runtime/objects/big_stack.h: gives GMP the stack that it needs. It keeps temporary numbers there, and never checks.
#pragma once

#include <functional>

#include "runtime/vm.h"

namespace hunch::big {

void run_on_spare_stack(const std::function<void()>& work);

// `work` handles numbers of up to `bits`. It must not allocate a cell: the collector does not know the spare stack.
template <class Work>
void with_enough_stack(const Vm& vm, size_t bits, Work work) {
  constexpr size_t bits_within_any_headroom = 8192;
  constexpr size_t enough_room = 256 << 10;  // GMP takes half of this for the largest operands that it is given.
  size_t room = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - vm.native_stack_end;
  if (bits <= bits_within_any_headroom || room >= enough_room) return work();
  run_on_spare_stack(std::ref(work));
}

}  // namespace hunch::big
