// What the runtime needs of an x86-64 processor.
#include "runtime/target.h"

#include <ucontext.h>

namespace hunch::target {

const char* architecture() { return "x64"; }

Interruption interruption_of(const void* signal_context) {
  constexpr uintptr_t red_zone = 128;  // A function that calls none may use this much below the stack pointer.
  const greg_t* registers = static_cast<const ucontext_t*>(signal_context)->uc_mcontext.gregs;
  return {.instruction = static_cast<uintptr_t>(registers[REG_RIP]),
          .lowest_stack_address = registers[REG_RSP] - red_zone};
}

// The processor keeps what it has fetched in step with memory, through whichever mapping that is written.
void publish_code(std::span<char>) {}
void notice_published_code() {}

[[gnu::target_clones("avx2", "default")]] static size_t count_zeros_widely(const uint64_t* words, size_t count) {
  size_t zeros = 0;
  for (size_t i = 0; i < count; i++) zeros += words[i] == 0;
  return zeros;
}

size_t count_zeros(std::span<const uint64_t> words) { return count_zeros_widely(words.data(), words.size()); }

}  // namespace hunch::target
