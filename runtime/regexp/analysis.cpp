// runtime/regexp/analysis.cpp: data flow over a program's instructions.
// Invariant: every answer errs towards trying a path, never towards skipping one that could match.
#include "runtime/regexp/analysis.h"

#include <algorithm>

#include "frontend/support/check.h"

namespace hunch::regexp {
namespace {

constexpr Filter everything{{~0ULL, ~0ULL, ~0ULL, ~0ULL, 3}};

Filter operator|(Filter left, const Filter& right) {
  for (size_t index = 0; index < left.words.size(); index++) left.words[index] |= right.words[index];
  return left;
}

Filter operator&(Filter left, const Filter& right) {
  for (size_t index = 0; index < left.words.size(); index++) left.words[index] &= right.words[index];
  return left;
}

Filter filter_of(std::initializer_list<uint32_t> symbols) {
  Filter filter;
  for (uint32_t symbol : symbols) filter.add(symbol);
  return filter;
}

Filter filter_of_unit(uint32_t unit) { return filter_of({std::min(unit, Filter::wide)}); }

class Analysis {
 public:
  explicit Analysis(Program& program) : program_(program), code_(program.instructions), filters_(program.filters) {
    for (const CharacterClass& members : program.classes) {
      Filter& filter = class_filters_.emplace_back();
      for (uint32_t unit = 0; unit <= 0xFF; unit++)
        filter.words[unit / 64] |= uint64_t{members.latin1[unit]} << unit % 64;
      if (members.first_wide_range < members.set.ranges().size()) filter.add(Filter::wide);
    }
  }

  void run() {
    compute_filters();
    make_runs_possessive();
    program_.search.anchored = is_anchored();
    plan_prefix();
    find_leading_run();
  }

 private:
  // A place in the program, with how much of the literal or run there has been consumed.
  struct Cursor {
    uint32_t index;
    uint32_t consumed;
  };

  void compute_filters() {
    filters_.resize(code_.size());
    for (bool changed = true; changed;) {
      changed = false;
      for (uint32_t index = code_.size(); index-- > 0;) {
        Filter filter = filter_at(index);
        changed |= filter != filters_[index];
        filters_[index] = filter;
      }
    }
  }

  Filter filter_at(uint32_t index) const {
    const Instruction& instruction = code_[index];
    switch (instruction.op) {
      case Op::Unit: return filter_of_unit(instruction.operand);
      case Op::Literal: return filter_of_unit(program_.literals[instruction.operand]);
      case Op::Class: return class_filters_[instruction.operand];
      case Op::GreedyRun:
      case Op::PossessiveRun:
      case Op::LazyRun:
        return class_filters_[instruction.operand] | (instruction.minimum == 0 ? filters_[index + 1] : Filter{});
      case Op::BranchOnUnit:
      case Op::Fork: return filters_[instruction.target] | filters_[instruction.alternative];
      case Op::Jump: return filters_[instruction.target];
      case Op::BranchOnCounter:
        return filters_[instruction.target] | filters_[instruction.alternative] | filters_[index + 1];
      case Op::Assert: return filters_[index + 1] & filter_of_assertion(static_cast<Assertion>(instruction.operand));
      case Op::SavePosition:
      case Op::ClearRegisters:
      case Op::ResetCounter:
      case Op::IncrementCounter:
      case Op::RequireProgress: return filters_[index + 1];
      case Op::EnterLookaround:
        return filters_[instruction.target] & (instruction.negated ? everything : filters_[index + 1]);
      case Op::ClassBackward:
      case Op::BackReference:
      case Op::LeaveLookaround:
      case Op::Accept: return everything;
    }
    unreachable();
  }

  static Filter filter_of_assertion(Assertion assertion) {
    if (assertion == Assertion::End) return filter_of({Filter::end});
    return assertion == Assertion::LineEnd ? filter_of({'\n', '\r', Filter::wide, Filter::end}) : everything;
  }

  // What a run gives back is one of its members, which is useless if what follows cannot start with one.
  void make_runs_possessive() {
    for (uint32_t index = 0; index < code_.size(); index++) {
      Instruction& run = code_[index];
      if (run.op != Op::GreedyRun && run.op != Op::LazyRun) continue;
      bool is_last = run.op == Op::GreedyRun && code_[index + 1].op == Op::Accept;
      if (is_last || run.minimum == run.maximum || !class_filters_[run.operand].overlaps(filters_[index + 1])) {
        run.op = Op::PossessiveRun;
      }
    }
  }

  // Calls `visit` for each instruction that can be reached from `pending` without consuming anything, and goes past
  // it if `visit` returns true. Lookarounds are stepped over.
  template <typename Visit>
  void walk(std::vector<uint32_t> pending, Visit visit) const {
    std::vector<bool> seen(code_.size());
    while (!pending.empty()) {
      uint32_t index = pending.back();
      pending.pop_back();
      if (seen[index]) continue;
      seen[index] = true;
      if (!visit(index)) continue;
      const Instruction& instruction = code_[index];
      bool chooses = instruction.op == Op::Fork || instruction.op == Op::BranchOnUnit;
      bool jumps = chooses || instruction.op == Op::Jump || instruction.op == Op::EnterLookaround;
      if (jumps || instruction.op == Op::BranchOnCounter) pending.push_back(instruction.target);
      if (chooses || instruction.op == Op::BranchOnCounter) pending.push_back(instruction.alternative);
      if (!jumps) pending.push_back(index + 1);
    }
  }

  static bool is_run(Op op) { return op == Op::GreedyRun || op == Op::PossessiveRun || op == Op::LazyRun; }
  static bool consumes(Op op) { return op == Op::Unit || op == Op::Literal || op == Op::Class || is_run(op); }
  static bool is_opaque(Op op) { return op == Op::BackReference || op == Op::Accept; }

  bool is_anchored() const {
    bool anchored = true;
    walk({0}, [&](uint32_t index) {
      const Instruction& instruction = code_[index];
      if (consumes(instruction.op) || is_opaque(instruction.op)) anchored = false;
      return anchored &&
             !(instruction.op == Op::Assert && static_cast<Assertion>(instruction.operand) == Assertion::Start);
    });
    return anchored;
  }

  // Runs all paths at once over the first few units, and notes what each of those units may be.
  void plan_prefix() {
    SearchPlan& plan = program_.search;
    if (plan.anchored) return;
    std::vector<uint32_t> entries{0};
    std::vector<Cursor> cursors;
    bool is_predictable = true;
    while (is_predictable && plan.prefix_length < std::min(SearchPlan::max_prefix, plan.minimum_length)) {
      walk(std::move(entries), [&](uint32_t index) {
        Op op = code_[index].op;
        if (is_opaque(op)) is_predictable = false;
        if (consumes(op)) cursors.push_back({index, 0});
        return is_run(op) ? code_[index].minimum == 0 : !consumes(op) && !is_opaque(op);
      });
      if (!is_predictable) break;
      entries = {};
      Filter filter;
      std::erase_if(cursors, [&](Cursor& cursor) { return !step(cursor, filter, entries, is_predictable); });
      add_to_prefix(filter);
    }
  }

  // Consumes one unit at `cursor`. Returns whether the same instruction may consume another.
  bool step(Cursor& cursor, Filter& filter, std::vector<uint32_t>& entries, bool& is_predictable) const {
    const Instruction& instruction = code_[cursor.index];
    if (instruction.op == Op::Literal) {
      filter = filter | filter_of_unit(program_.literals[instruction.operand + cursor.consumed]);
    } else if (instruction.op == Op::Unit) {
      filter = filter | filter_of_unit(instruction.operand);
    } else {
      filter = filter | class_filters_[instruction.operand];
      if (program_.classes[instruction.operand].reads_pairs) is_predictable = false;
    }
    cursor.consumed++;
    if (cursor.consumed >= instruction.minimum) entries.push_back(cursor.index + 1);
    return cursor.consumed < std::max(instruction.minimum, instruction.maximum);
  }

  void add_to_prefix(const Filter& filter) {
    SearchPlan& plan = program_.search;
    int count = 0;
    int last = -1;
    for (uint32_t symbol = 0; symbol <= Filter::wide; symbol++) {
      if (!filter.admits(symbol)) {
        plan.excluded[symbol] |= 1 << plan.prefix_length;
        continue;
      }
      count++;
      last = symbol;
    }
    if (plan.prefix_length == 0 && count == 1 && last != Filter::wide) plan.first_unit = last;
    plan.prefix_length++;
  }

  // From later in the run, matching tries only continuations that have already failed. A back reference could tell
  // the two attempts apart.
  void find_leading_run() {
    if (std::ranges::count(code_, Op::BackReference, &Instruction::op) > 0) return;
    auto first = std::ranges::find_if(code_, [&](const Instruction& instruction) {
      return instruction.op != Op::SavePosition || instruction.operand >= 2 * program_.group_count;
    });
    if (is_run(first->op) && first->maximum == unbounded) program_.search.leading_run = first->operand;
  }

  Program& program_;
  std::vector<Instruction>& code_;
  std::vector<Filter>& filters_;
  std::vector<Filter> class_filters_;
};

}  // namespace

void analyze(Program& program) { Analysis(program).run(); }

}  // namespace hunch::regexp
