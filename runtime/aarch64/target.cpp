// What the runtime needs of an AArch64 processor.
#include "runtime/target.h"

#include <ucontext.h>

#include <algorithm>

namespace hunch::target {

const char* architecture() { return "arm64"; }

// Linux has no red zone here.
Interruption interruption_of(const void* signal_context) {
  const mcontext_t& registers = static_cast<const ucontext_t*>(signal_context)->uc_mcontext;
  return {.instruction = registers.pc, .lowest_stack_address = registers.sp};
}

// This cleans the data cache, invalidates the instruction caches of all cores, and waits for both. A data cache goes by
// physical address, so the executable mapping serves for it too. An instruction cache may go by virtual address, so no
// other mapping would serve for that.
void publish_code(std::span<char> code) { __builtin___clear_cache(code.data(), code.data() + code.size()); }

// No other core can empty this one's pipeline, which may have fetched from those addresses before they were written.
void notice_published_code() { asm volatile("isb" : : : "memory"); }

// Every such processor has vectors of 128 bits, so the compiler uses them unasked.
size_t count_zeros(std::span<const uint64_t> words) { return std::ranges::count(words, 0); }

}  // namespace hunch::target
