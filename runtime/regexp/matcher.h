// runtime/regexp/matcher.h: runs a program over a string's characters.
// It never allocates on the collected heap, calls no JavaScript and does not recurse.
#pragma once

#include <cstdint>
#include <functional>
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

// What machine code is given. It clears the captures, tries those starts from `first` to `last` that its plan allows,
// and gives up if it runs out of stack.
struct SearchState {
  const void* subject;
  int32_t* registers;
  Backtrack* stack;
  Backtrack* stack_end;
  InterruptFlag interrupt;
  int32_t length;
  int32_t first;
  int32_t last;
};
using MachineSearch = Outcome (*)(const SearchState& state);

struct DirectCode {
  MachineSearch entry = nullptr;
  uint32_t register_count = 0;
};

// The memory that matching needs, kept from one match to the next.
class Matcher {
 public:
  static constexpr size_t default_stack_limit = (size_t{256} << 20) / sizeof(Backtrack);

  explicit Matcher(size_t stack_limit = default_stack_limit) : stack_limit_(stack_limit) {}
  Matcher(const Matcher&) = delete;

  // For Latin-1 (uint8_t) and UTF-16. `machine_code`, if given, is the program's translation for that width.
  template <typename Unit>
  Outcome match(const Program& program, std::span<const Unit> subject, uint32_t position, Start start,
                InterruptFlag interrupt, MachineSearch machine_code = nullptr);

  // The same with nothing but machine code, for the usual short match. It is not for a program that reads surrogate
  // pairs. An outcome that is neither Match nor NoMatch calls for `match`.
  Outcome match_directly(DirectCode code, const void* subject, int32_t length, int32_t position, Start start,
                         InterruptFlag interrupt) {
    int32_t last = start == Start::Exactly ? position : length;
    if (last - position > most_starts_at_once || code.register_count > register_count_) return Outcome::Interrupted;
    return run(code.entry, subject, length, position, last, interrupt);
  }

  // Asked before the stack grows to that many bytes, if it is set.
  std::function<bool(size_t bytes)> has_room_for;

  // Without machine code, each failure is a step, and so is each character that a repeat runs over. It wraps around.
  uint32_t steps = 0;
  int32_t reach = 0;  // The furthest position of any such failure.

  // Of the last match that succeeded: the start and end of each group, both -1 for one that took no part.
  const int32_t* captures() const { return captures_; }

 private:
  template <typename Unit>
  friend class Machine;

  // Looking for a place to start does not look for interrupts, so it gets a long subject in pieces.
  static constexpr int32_t most_starts_at_once = 1 << 22;

  Outcome run(MachineSearch machine_code, const void* subject, int32_t length, int32_t first, int32_t last,
              InterruptFlag interrupt) {
    Backtrack* stack = stack_.data();
    return keep_captures(
        machine_code({subject, registers_, stack, stack + stack_.size(), interrupt, length, first, last}));
  }
  Outcome keep_captures(Outcome outcome) {
    if (outcome == Outcome::Match) std::swap(registers_, captures_);
    return outcome;
  }
  void reserve_registers(size_t count);
  bool grow_stack();

  InterruptFlag interrupt_{};
  size_t stack_limit_;
  // Two halves, which change places when a match succeeds.
  std::vector<int32_t> memory_for_registers_;
  size_t register_count_ = 0;  // In each.
  int32_t* registers_ = nullptr;
  int32_t* captures_ = nullptr;
  std::vector<Backtrack> stack_;
};

}  // namespace hunch::regexp
