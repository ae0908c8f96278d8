// runtime/limits.h: how C++ code whose size a script chooses stays within the limits on time and memory.
#pragma once

#include <algorithm>
#include <cstring>

#include "runtime/realm.h"

namespace hunch {

// For code that cannot throw. It gives up, and its caller polls.
inline bool is_told_to_stop(const Vm& vm) {
  return (__atomic_load_n(&vm.interrupts, __ATOMIC_RELAXED) & ~static_cast<uint32_t>(Interrupt::Service)) != 0;
}

inline constexpr size_t bytes_that_always_fit = 1 << 20;

// Whether that much more fits under the heap limit. If not, the script is told to stop.
inline bool reserve_memory(Vm& vm, size_t bytes) {
  if (bytes <= bytes_that_always_fit) return true;
  if (!vm.heap.has_room_for(bytes)) vm.request_interrupt(Interrupt::HeapLimit);
  return !is_told_to_stop(vm);
}

// Ask before a large allocation, in the heap or outside it.
inline Completion<> require_memory(Vm& vm, size_t bytes) {
  return reserve_memory(vm, bytes) ? Completion<>() : vm.handle_interrupts();
}

// Calls `work(start, count)` for each piece of [0, length), and notices between them if the script must stop.
// No JavaScript runs and nothing is collected meanwhile.
template <class Work>
Completion<> in_pieces(Vm& vm, size_t length, Work work) {
  constexpr size_t piece = 1 << 18;
  for (size_t start = 0; start < length; start += piece) {
    if (start > 0 && is_told_to_stop(vm)) return vm.handle_interrupts();
    work(start, std::min(piece, length - start));
  }
  return {};
}

// `memmove`, in pieces.
inline Completion<> move_bytes(Vm& vm, uint8_t* to, const uint8_t* from, size_t length) {
  return in_pieces(vm, length, [=](size_t start, size_t count) {
    if (to > from) start = length - start - count;
    std::memmove(to + start, from + start, count);
  });
}

// Counts memory outside the heap against its limit, for as long as this exists. Only cells may own one.
class MemoryCharge {
 public:
  MemoryCharge(Heap& heap, size_t bytes) : heap_(heap), bytes_(bytes) { heap.add_external(bytes); }
  MemoryCharge(const MemoryCharge&) = delete;
  ~MemoryCharge() { heap_.remove_external(bytes_); }

 private:
  Heap& heap_;
  const size_t bytes_;
};

}  // namespace hunch
