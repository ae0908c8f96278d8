// runtime/regexp/matcher.h: runs a program over a string's characters.
// It never allocates on the collected heap, calls no JavaScript and does not recurse.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/regexp/program.h"

namespace hunch::regexp {

enum class Outcome : uint8_t { NoMatch, Match, StackExhausted, Interrupted };

// Whether a match must begin exactly at the starting position, as under the `y` flag.
enum class Start : uint8_t { Exactly, OrLater };

// A word that another thread changes atomically. Matching stops soon after one of the bits of `mask` is set in it.
struct InterruptFlag {
  const uint32_t* word;
  uint32_t mask;

  bool is_set() const { return (__atomic_load_n(word, __ATOMIC_RELAXED) & mask) != 0; }
};

// Something to do on failure: resume a choice, or restore a register.
struct Backtrack {
  static constexpr uint32_t restore = UINT32_MAX;

  uint32_t instruction;  // The one that left the choice, or `restore`.
  int32_t position;      // For `restore`, the old value.
  int32_t extra;         // A greedy run's lowest position, a lazy run's remaining count, or the register to restore.
};

// The memory that matching needs, kept from one match to the next.
class Matcher {
 public:
  static constexpr size_t default_stack_limit = (size_t{256} << 20) / sizeof(Backtrack);

  explicit Matcher(size_t stack_limit = default_stack_limit) : stack_limit_(stack_limit) {}

  Outcome match(const Program& program, std::span<const uint8_t> latin1, uint32_t position, Start start,
                InterruptFlag interrupt);
  Outcome match(const Program& program, std::span<const char16_t> utf16, uint32_t position, Start start,
                InterruptFlag interrupt);

  // After a match: the start and end of each group, both -1 for one that took no part.
  const int32_t* captures() const { return registers_.data(); }

 private:
  template <typename Unit>
  friend class Machine;

  template <typename Unit>
  Outcome match_units(const Program& program, std::span<const Unit> subject, uint32_t position, Start start);
  bool grow_stack();

  InterruptFlag interrupt_{};
  size_t stack_limit_;
  std::vector<int32_t> registers_;
  std::vector<Backtrack> stack_;
};

}  // namespace hunch::regexp
