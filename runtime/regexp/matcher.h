// runtime/regexp/matcher.h: runs a program over a string's characters.
// It never allocates on the collected heap, calls no JavaScript and does not recurse.
#pragma once

#include <unicode/utf16.h>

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

// What machine code is given. It tries the starts from `first` to `last`, and gives up if it runs out of stack.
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

// The memory that matching needs, kept from one match to the next.
class Matcher {
 public:
  static constexpr size_t default_stack_limit = (size_t{256} << 20) / sizeof(Backtrack);

  explicit Matcher(size_t stack_limit = default_stack_limit) : stack_limit_(stack_limit) {}

  // For Latin-1 (uint8_t) and UTF-16. `machine_code`, if given, is the program's translation for that width.
  template <typename Unit>
  Outcome match(const Program& program, std::span<const Unit> subject, uint32_t position, Start start,
                InterruptFlag interrupt, MachineSearch machine_code = nullptr);

  // Asked before the stack grows to that many bytes, if it is set.
  std::function<bool(size_t bytes)> has_room_for;

  // Without machine code, each failure is a step, and so is each character that a repeat runs over. It wraps around.
  uint32_t steps = 0;
  int32_t reach = 0;  // The furthest position of any such failure.

  // After a match: the start and end of each group, both -1 for one that took no part.
  const int32_t* captures() const { return registers_.data(); }
  // Hands them over, and takes the other vector to work in.
  void swap_captures(std::vector<int32_t>& other) { registers_.swap(other); }

 private:
  template <typename Unit>
  friend class Machine;

  // Looking for a place to start does not look for interrupts, so it gets a long subject in pieces.
  static constexpr int32_t most_starts_at_once = 1 << 22;

  template <typename Unit>
  Outcome search(const Program& program, std::span<const Unit> subject, int32_t first, int32_t last,
                 InterruptFlag interrupt, MachineSearch machine_code);
  template <typename Unit>
  Outcome run(MachineSearch machine_code, std::span<const Unit> subject, int32_t first, int32_t last,
              InterruptFlag interrupt) {
    Backtrack* stack = stack_.data();
    auto length = static_cast<int32_t>(subject.size());
    return machine_code(
        {subject.data(), registers_.data(), stack, stack + stack_.size(), interrupt, length, first, last});
  }
  void clear_captures(const Program& program) {
    if (program.group_count > 1) std::fill_n(registers_.data() + 2, 2 * (program.group_count - 1), -1);
  }
  bool grow_stack();

  InterruptFlag interrupt_{};
  size_t stack_limit_;
  std::vector<int32_t> registers_;
  std::vector<Backtrack> stack_;
};

// Inline, as most matches are over in less time than a few calls take.
template <typename Unit>
[[gnu::always_inline]] inline Outcome Matcher::match(const Program& program, std::span<const Unit> subject,
                                                     uint32_t position, Start start, InterruptFlag interrupt,
                                                     MachineSearch machine_code) {
  const SearchPlan& plan = program.search;
  auto length = static_cast<int32_t>(subject.size());
  auto first = static_cast<int32_t>(position);
  if (sizeof(Unit) == 2 && program.flags.reads_code_points() && first < length) U16_SET_CP_START(subject, 0, first);
  int32_t last = length - static_cast<int32_t>(plan.minimum_length);
  if (plan.anchored) last = std::min(last, 0);
  if (start == Start::Exactly) last = std::min(last, first);
  first = std::max(first, length - static_cast<int32_t>(plan.longest_ending_match));
  if (first > last) return Outcome::NoMatch;
  if (machine_code && last - first <= most_starts_at_once && registers_.size() >= program.register_count) [[likely]] {
    clear_captures(program);
    Outcome outcome = run(machine_code, subject, first, last, interrupt);
    if (outcome != Outcome::StackExhausted) return outcome;
  }
  return search(program, subject, first, last, interrupt, machine_code);
}

}  // namespace hunch::regexp
