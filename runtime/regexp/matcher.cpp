// runtime/regexp/matcher.cpp: the backtracking machine.
// Invariant: when an attempt fails, its stack is empty and so every capture is -1 again, ready for the next attempt.
#include "runtime/regexp/matcher.h"

#include <unicode/utf16.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <utility>

#include "frontend/support/check.h"
#include "runtime/regexp/candidates.h"
#include "runtime/regexp/translation.h"

namespace hunch::regexp {
namespace {

bool is_line_terminator(char32_t unit) { return unit == '\n' || unit == '\r' || (unit | 1) == 0x2029; }

bool is_word_character(char32_t unit, CaseRule rule) {
  if (unit >= 0x80) return rule == CaseRule::Fold && (unit == 0x17F || unit == 0x212A);
  return (unit | 0x20) - 'a' < 26 || unit - '0' < 10 || unit == '_';
}

template <typename Unit>
bool same_text(const Unit* left, const Unit* right, int32_t length, CaseRule rule) {
  if (rule == CaseRule::Exact) return std::equal(left, left + length, right);
  for (int32_t left_index = 0, right_index = 0; left_index < length;) {
    char32_t first = left[left_index];
    char32_t second = right[right_index];
    if (rule == CaseRule::Fold) {
      U16_NEXT(left, left_index, length, first);
      U16_NEXT(right, right_index, length, second);
    } else {
      right_index = ++left_index;
    }
    if (left_index != right_index) return false;
    if (first != second && canonicalize(first, rule) != canonicalize(second, rule)) return false;
  }
  return true;
}

}  // namespace

bool contains_wide(const CharacterClass& members, char32_t character) {
  std::span ranges = std::span(members.set.ranges()).subspan(members.first_wide_range);
  if (ranges.empty() || character < ranges[0].first) return false;
  return character <= ranges[0].last || members.set.contains(character);
}

template <typename Unit>
int32_t consume_group(const Instruction& reference, const Unit* subject, int32_t length, const int32_t* registers,
                      int32_t position) {
  int32_t start = registers[2 * reference.operand];
  int32_t end = registers[2 * reference.operand + 1];
  if (start < 0 || end < 0) return position;
  int32_t next = position + (reference.direction == Direction::Forward ? end - start : start - end);
  if (next < 0 || next > length) return -1;
  return same_text(subject + start, subject + std::min(position, next), end - start, reference.case_rule) ? next : -1;
}
template int32_t consume_group(const Instruction&, const uint8_t*, int32_t, const int32_t*, int32_t);
template int32_t consume_group(const Instruction&, const char16_t*, int32_t, const int32_t*, int32_t);

Backtrack* drop_choices(Backtrack* mark, Backtrack* top, int32_t* registers, bool is_negated) {
  auto restores = [](const Backtrack& entry) { return entry.instruction == Backtrack::restore; };
  // The captures stay, and so must the entries that would restore them.
  if (!is_negated) return std::remove_if(mark, top, std::not_fn(restores));
  while (--top != mark) {
    if (restores(*top)) registers[top->extra] = top->position;
  }
  return mark;
}

// Everything here is inlined into one function, so that the members live in processor registers.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)

template <typename Unit>
class Machine {
 public:
  Machine(Matcher& matcher, const Program& program, std::span<const Unit> subject)
      : matcher_(matcher),
        program_(program),
        code_(program.instructions.data()),
        filters_(program.filters.data()),
        subject_(subject.data()),
        length_(subject.size()),
        registers_(matcher.registers_),
        top_(matcher.stack_.data()),
        stack_end_(top_ + matcher.stack_.size()) {}

  [[gnu::noinline]] static Outcome run(Matcher& matcher, const Program& program, std::span<const Unit> subject,
                                       int32_t first, int32_t last) {
    std::fill_n(matcher.registers_ + 2, 2 * (program.group_count - 1), -1);
    return matcher.keep_captures(Machine(matcher, program, subject).search(first, last));
  }

 private:
  Outcome search(int32_t start, int32_t last) {
    const SearchPlan& plan = program_.search;
    for (; (start = next_candidate(start, last)) <= last; start++) {
      if (splits_pair(start)) continue;
      if (Outcome outcome = attempt(start); outcome != Outcome::NoMatch) return outcome;
      if (is_interrupted()) return Outcome::Interrupted;
      if (plan.leading_run >= 0 && start < last) start = scan(program_.classes[plan.leading_run], start, unbounded);
    }
    return Outcome::NoMatch;
  }

  static constexpr bool is_wide = sizeof(Unit) == 2;

  bool is_interrupted() const { return matcher_.interrupt_.is_set(); }
  uint32_t unit_symbol(int32_t position) const { return std::min<uint32_t>(subject_[position], Filter::wide); }
  uint32_t symbol_at(int32_t position) const { return position < length_ ? unit_symbol(position) : Filter::end; }

  bool splits_pair(int32_t position) const {
    return is_wide && program_.flags.reads_code_points() && position > 0 && position < length_ &&
           U16_IS_TRAIL(subject_[position]) && U16_IS_LEAD(subject_[position - 1]);
  }

  // The first position in [start, last] that fits the plan's prefix, or one past `last`.
  int32_t next_candidate(int32_t start, int32_t last) const {
    const SearchPlan& plan = program_.search;
    if (plan.prefix_length != 0 && start < last) return find_candidate(plan, subject_, start, last);
    while (start <= last && !filters_[0].admits(symbol_at(start))) start++;
    return start;
  }

  Outcome attempt(int32_t start) {
    position_ = start;
    index_ = 0;
    for (;;) {
      const Instruction& instruction = code_[index_];
      if (instruction.op == Op::Accept) {
        registers_[0] = start;
        registers_[1] = position_;
        return Outcome::Match;
      }
      if (execute(instruction)) continue;
      if (is_exhausted_) [[unlikely]]
        return Outcome::StackExhausted;
      matcher_.steps++;
      matcher_.reach = std::max(matcher_.reach, position_);
      if (!backtrack()) return Outcome::NoMatch;
      if (is_interrupted()) [[unlikely]]
        return Outcome::Interrupted;
    }
  }

  // Returns false on failure; otherwise `index_` is the next instruction.
  bool execute(const Instruction& instruction) {
    uint32_t index = index_++;
    uint32_t operand = instruction.operand;
    switch (instruction.op) {
      case Op::Unit: return position_ < length_ && subject_[position_++] == operand;
      case Op::Literal: return consume_literal(instruction);
      case Op::Class: return consume(program_.classes[operand], position_);
      case Op::ClassBackward: return consume_backward(program_.classes[operand]);
      case Op::GreedyRun: return run_greedily(instruction, index);
      case Op::PossessiveRun: return run_possessively(instruction);
      case Op::LazyRun:
        return consume_required(instruction) && run_lazily(index, instruction.maximum - instruction.minimum);
      case Op::Fork: return fork(instruction, index);
      case Op::BranchOnUnit:
        if (position_ == length_) return false;
        index_ = subject_[position_] < operand ? instruction.target : instruction.alternative;
        return true;
      case Op::Jump: index_ = instruction.target; return true;
      case Op::Assert: return holds(static_cast<Assertion>(operand), instruction.case_rule);
      case Op::BackReference: return consume_reference(instruction);
      case Op::SavePosition: return set_register(operand, position_);
      case Op::ClearRegisters: return clear_registers(instruction.minimum, instruction.maximum);
      case Op::ResetCounter: return set_register(operand, 0);
      case Op::IncrementCounter: return set_register(operand, registers_[operand] + 1);
      case Op::BranchOnCounter: branch_on_counter(instruction); return true;
      case Op::RequireProgress: return position_ != registers_[operand];
      case Op::EnterLookaround: registers_[operand] = top_ - stack_base(); return push({index, position_, 0});
      case Op::LeaveLookaround: return leave_lookaround(instruction);
      case Op::Accept: break;
    }
    __builtin_unreachable();
  }

  // Resumes the newest choice that can go on. Returns false if none is left.
  bool backtrack() {
    while (top_ != stack_base()) {
      Backtrack entry = *--top_;
      if (entry.instruction == Backtrack::restore) {
        registers_[entry.extra] = entry.position;
        continue;
      }
      const Instruction& instruction = code_[entry.instruction];
      position_ = entry.position;
      index_ = entry.instruction + 1;
      if (instruction.op == Op::Fork) {
        index_ = instruction.alternative;
        return true;
      }
      // A run pushes into the place that was just freed, so the stack cannot run out here.
      if (instruction.op == Op::GreedyRun) {
        position_--;
        if (give_back(entry.instruction, entry.extra)) return true;
      } else if (instruction.op == Op::LazyRun) {
        if (consume(program_.classes[instruction.operand], position_) && run_lazily(entry.instruction, entry.extra - 1))
          return true;
      } else if (instruction.negated) {
        index_ = instruction.target;
        return true;
      }
    }
    return false;
  }

  Backtrack* stack_base() const { return matcher_.stack_.data(); }

  bool push(Backtrack entry) {
    if (top_ == stack_end_) [[unlikely]] {
      size_t height = top_ - stack_base();
      is_exhausted_ = !matcher_.grow_stack();
      if (is_exhausted_) return false;
      top_ = stack_base() + height;
      stack_end_ = stack_base() + matcher_.stack_.size();
    }
    *top_++ = entry;
    return true;
  }

  bool set_register(uint32_t index, int32_t value) {
    int32_t old = std::exchange(registers_[index], value);
    return push({Backtrack::restore, old, static_cast<int32_t>(index)});
  }

  bool clear_registers(uint32_t first, uint32_t end) {
    for (uint32_t index = first; index < end; index++) {
      if (registers_[index] != -1 && !set_register(index, -1)) return false;
    }
    return true;
  }

  // A branch that cannot start with the next character is never tried, so most forks leave no choice behind.
  bool fork(const Instruction& instruction, uint32_t index) {
    uint32_t symbol = symbol_at(position_);
    bool has_alternative = filters_[instruction.alternative].admits(symbol);
    if (!filters_[instruction.target].admits(symbol)) {
      index_ = instruction.alternative;
      return has_alternative;
    }
    index_ = instruction.target;
    return !has_alternative || push({index, position_, 0});
  }

  void branch_on_counter(const Instruction& instruction) {
    uint32_t count = registers_[instruction.operand];
    if (count < instruction.minimum) index_ = instruction.target;
    if (count >= instruction.maximum) index_ = instruction.alternative;
  }

  bool leave_lookaround(const Instruction& instruction) {
    Backtrack* mark = stack_base() + registers_[instruction.operand];
    position_ = mark->position;
    top_ = drop_choices(mark, top_, registers_, instruction.negated);
    return !instruction.negated;
  }

  static bool contains(const CharacterClass& members, char32_t character) {
    return character <= 0xFF ? members.latin1[character] : contains_wide(members, character);
  }

  // Moves `position` past one member, if one is there.
  bool consume(const CharacterClass& members, int32_t& position) const {
    if (position >= length_) return false;
    int32_t next = position;
    char32_t character = subject_[next];
    if (is_wide && members.reads_pairs) {
      U16_NEXT(subject_, next, length_, character);
    } else {
      next++;
    }
    if (!contains(members, character)) return false;
    position = next;
    return true;
  }

  bool consume_backward(const CharacterClass& members) {
    if (position_ == 0) return false;
    char32_t character = subject_[--position_];
    if (members.reads_pairs && splits_pair(position_))
      character = U16_GET_SUPPLEMENTARY(subject_[--position_], character);
    return contains(members, character);
  }

  bool consume_literal(const Instruction& instruction) {
    int32_t length = instruction.minimum;
    if (length_ - position_ < length) return false;
    const char16_t* text = program_.literals.data() + instruction.operand;
    for (int32_t index = 0; index < length; index++) {
      if (subject_[position_ + index] != text[index]) return false;
    }
    position_ += length;
    return true;
  }

  bool consume_reference(const Instruction& reference) {
    position_ = consume_group(reference, subject_, length_, registers_, position_);
    return position_ >= 0 && !splits_pair(position_);
  }

  // The position after at most `count` members.
  int32_t scan(const CharacterClass& members, int32_t position, int32_t count) const {
    const int32_t start = position;
    if (is_wide && members.reads_pairs) {
      while (count-- > 0 && consume(members, position)) continue;
    } else {
      int32_t end = position + std::min(count, length_ - position);
      while (position < end && contains(members, subject_[position])) position++;
    }
    matcher_.steps += position - start;
    return position;
  }

  bool consume_required(const Instruction& run) {
    for (uint32_t count = run.minimum; count > 0; count--) {
      if (!consume(program_.classes[run.operand], position_)) return false;
    }
    return true;
  }

  bool run_possessively(const Instruction& run) {
    if (!consume_required(run)) return false;
    position_ = scan(program_.classes[run.operand], position_, run.maximum - run.minimum);
    return true;
  }

  bool run_greedily(const Instruction& run, uint32_t index) {
    if (!consume_required(run)) return false;
    int32_t lowest = position_;
    position_ = scan(program_.classes[run.operand], position_, run.maximum - run.minimum);
    return give_back(index, lowest);
  }

  // Retreats to where what follows the run could start. One entry stands for all the positions below that.
  bool give_back(uint32_t index, int32_t lowest) {
    const Filter& following = filters_[index + 1];
    while (!following.admits(symbol_at(position_)) || splits_pair(position_)) {
      if (position_-- == lowest) return false;
    }
    return position_ == lowest || push({index, position_, lowest});
  }

  bool run_lazily(uint32_t index, int32_t remaining) {
    const CharacterClass& members = program_.classes[code_[index].operand];
    for (const Filter& following = filters_[index + 1]; !following.admits(symbol_at(position_)); remaining--) {
      if (remaining == 0 || !consume(members, position_)) return false;
    }
    return remaining == 0 || push({index, position_, remaining});
  }

  bool holds(Assertion assertion, CaseRule rule) const {
    switch (assertion) {
      case Assertion::Start: return position_ == 0;
      case Assertion::End: return position_ == length_;
      case Assertion::LineStart: return position_ == 0 || is_line_terminator(subject_[position_ - 1]);
      case Assertion::LineEnd: return position_ == length_ || is_line_terminator(subject_[position_]);
      case Assertion::WordBoundary: return is_word_boundary(rule);
      case Assertion::NotWordBoundary: return !is_word_boundary(rule);
    }
    unreachable();
  }

  bool is_word_boundary(CaseRule rule) const {
    return (position_ > 0 && is_word_character(subject_[position_ - 1], rule)) !=
           (position_ < length_ && is_word_character(subject_[position_], rule));
  }

  Matcher& matcher_;
  const Program& program_;
  const Instruction* code_;
  const Filter* filters_;
  const Unit* subject_;
  int32_t length_;
  int32_t* registers_;
  Backtrack* top_;
  Backtrack* stack_end_;
  int32_t position_ = 0;
  uint32_t index_ = 0;
  bool is_exhausted_ = false;
};

#pragma clang attribute pop

[[gnu::noinline]] bool Matcher::grow_stack() {
  if (stack_.size() >= stack_limit_) return false;
  size_t size = std::min(stack_limit_, std::max<size_t>(256, 2 * stack_.size()));
  if (has_room_for && !has_room_for(size * sizeof(Backtrack))) return false;
  stack_.resize(size);
  return true;
}

void Matcher::reserve_registers(size_t count) {
  if (register_count_ >= count) return;
  std::vector<int32_t> memory(2 * count);
  std::copy_n(captures_, register_count_, memory.data());
  memory_for_registers_ = std::move(memory);
  captures_ = memory_for_registers_.data();
  registers_ = captures_ + count;
  register_count_ = count;
}

template <typename Unit>
Outcome Matcher::match(const Program& program, std::span<const Unit> subject, uint32_t position, Start start,
                       InterruptFlag interrupt, MachineSearch machine_code) {
  constexpr size_t largest_kept_stack = 1 << 20;
  reserve_registers(program.register_count);
  const SearchPlan& plan = program.search;
  auto length = static_cast<int32_t>(subject.size());
  auto first = static_cast<int32_t>(position);
  if (sizeof(Unit) == 2 && program.flags.reads_code_points() && first < length) U16_SET_CP_START(subject, 0, first);
  int32_t last = length - static_cast<int32_t>(plan.minimum_length);
  if (plan.anchored) last = std::min(last, 0);
  if (start == Start::Exactly) last = std::min(last, first);
  first = std::max(first, length - static_cast<int32_t>(plan.longest_ending_match));
  if (first > last) return Outcome::NoMatch;

  interrupt_ = interrupt;
  Outcome outcome;
  while (true) {
    int32_t until = std::min(last, first + most_starts_at_once);
    outcome = machine_code ? run(machine_code, subject.data(), length, first, until, interrupt)
                           : Machine<Unit>::run(*this, program, subject, first, until);
    if (outcome == Outcome::StackExhausted && grow_stack()) continue;
    if (outcome != Outcome::NoMatch || until == last) break;
    if (interrupt.is_set()) return Outcome::Interrupted;
    first = until + 1;
  }
  if (stack_.size() > largest_kept_stack) stack_ = std::vector<Backtrack>();
  return outcome;
}
template Outcome Matcher::match(const Program&, std::span<const uint8_t>, uint32_t, Start, InterruptFlag,
                                MachineSearch);
template Outcome Matcher::match(const Program&, std::span<const char16_t>, uint32_t, Start, InterruptFlag,
                                MachineSearch);

}  // namespace hunch::regexp
