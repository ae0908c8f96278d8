// runtime/target.h: what the runtime needs of the processor. x86/ and aarch64/ each implement it, and the build picks
// one. No code outside such folders asks which processor it is on: tests/check-targets sees to that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace hunch::target {

// No address that Linux gives is this high, unless a process asks for one. AArch64 uses all 48 bits, and x86-64 47.
inline constexpr uintptr_t address_space_end = uintptr_t{1} << 48;

// As `process.arch` has it.
const char* architecture();

// Where a thread was when a signal came.
struct Interruption {
  uintptr_t instruction;
  uintptr_t lowest_stack_address;  // That may be in use.
};
Interruption interruption_of(const void* signal_context);

// A processor need not notice that instructions have been written. So whoever writes some, or overwrites old ones, then
// publishes them, by the addresses at which they will run. Another thread that has learnt of them, through a lock or an
// acquiring load, calls `notice_published_code` before it first runs them.
void publish_code(std::span<char> code);
void notice_published_code();

// With the widest vectors that the processor has.
size_t count_zeros(std::span<const uint64_t> words);

}  // namespace hunch::target
