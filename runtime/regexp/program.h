// runtime/regexp/program.h: a regular expression compiled for a backtracking machine.
//
// The machine has a position in the subject, int32 registers, and a stack of choices to return to. Registers 2g and
// 2g+1 hold the bounds of group g, or -1. Writing a register also pushes its old value, so that failure restores it.
// Invariant: a program is immutable and names no heap object. Its instructions form a plain control-flow graph with
// constant operands, so it can be translated to machine code one instruction at a time, on any thread.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "frontend/regexp/tree.h"

namespace hunch::regexp {

enum class Op : uint8_t {
  Unit,              // Consumes the code unit `operand`.
  Literal,           // Consumes the `minimum` code units at `literals[operand]`.
  Class,             // Consumes a member of `classes[operand]`.
  ClassBackward,     // The same, leftwards.
  GreedyRun,         // Consumes `minimum` to `maximum` members of `classes[operand]`, and gives them back one by one.
  PossessiveRun,     // A greedy run where giving back cannot help, so it leaves no choice.
  LazyRun,           // Consumes `minimum` members, and then one more on each return, up to `maximum`.
  Fork,              // Goes to `target`, leaving the choice of `alternative`.
  BranchOnUnit,      // Goes to `target` if the next unit is below `operand`, or else to `alternative`.
  Jump,              // Goes to `target`.
  Assert,            // Tests the Assertion `operand`.
  BackReference,     // Consumes the text of group `operand`, if it has any.
  SavePosition,      // Sets register `operand` to the position.
  ClearRegisters,    // Sets the registers in [`minimum`, `maximum`) to -1.
  ResetCounter,      // Sets register `operand` to 0.
  IncrementCounter,  // Adds 1 to register `operand`.
  BranchOnCounter,   // Goes to `target` if register `operand` is below `minimum`, to `alternative` if at `maximum`.
  RequireProgress,   // Fails if the position equals register `operand`.
  EnterLookaround,   // Leaves a mark, whose height register `operand` holds. What follows the body is at `target`.
  LeaveLookaround,   // The body matched: drops the choices above the mark, and succeeds unless `negated`.
  Accept,
};

struct Instruction {
  Op op;
  Direction direction = Direction::Forward;
  CaseRule case_rule = CaseRule::Exact;
  bool negated = false;
  uint32_t operand = 0;
  uint32_t minimum = 0;
  uint32_t maximum = 0;
  uint32_t target = 0;  // Indices of instructions.
  uint32_t alternative = 0;
};

struct CharacterClass {
  std::array<bool, 256> latin1;
  CharacterSet set;
  uint32_t first_wide_range;  // The first of the set's ranges that reaches beyond Latin-1.
  bool reads_pairs;           // A surrogate pair is one character, and that matters to this set.
};

// What can come next in the subject if matching is to succeed from some instruction. It may admit too much.
struct Filter {
  static constexpr uint32_t wide = 256;  // Stands for every code unit beyond Latin-1.
  static constexpr uint32_t end = 257;   // Stands for the end of the subject.

  std::array<uint64_t, 5> words{};

  bool admits(uint32_t symbol) const { return (words[symbol / 64] >> (symbol % 64) & 1) != 0; }
  void add(uint32_t symbol) { words[symbol / 64] |= uint64_t{1} << (symbol % 64); }
  bool overlaps(const Filter& other) const {
    for (size_t index = 0; index < words.size(); index++) {
      if ((words[index] & other.words[index]) != 0) return true;
    }
    return false;
  }
  bool operator==(const Filter&) const = default;
};

// How to find the positions at which a match may start.
struct SearchPlan {
  static constexpr uint32_t max_prefix = 8;

  bool anchored = false;        // Only position 0.
  uint32_t minimum_length = 0;  // Of any match, in code units.
  // If every match reaches the end of the subject: how long it can be.
  uint32_t longest_ending_match = unbounded;
  // Bit i of an entry says that the symbol cannot stand i units into a match. The last entry is for `Filter::wide`.
  std::array<uint8_t, 257> excluded{};
  uint32_t prefix_length = 0;
  int first_unit = -1;   // The unit that every match starts with, if there is just one and it is Latin-1.
  int leading_run = -1;  // The class of an opening `x*` or `x+`: no match starts later in a run whose start failed.
};

struct Program {
  std::vector<Instruction> instructions;
  std::vector<Filter> filters;  // One for each instruction.
  std::vector<CharacterClass> classes;
  std::u16string literals;
  SearchPlan search;
  Flags flags;
  uint32_t group_count = 1;
  uint32_t register_count = 2;
  std::vector<GroupName> names;
};

}  // namespace hunch::regexp
