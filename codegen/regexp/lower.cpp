// One block for each instruction, and one for each choice that can be resumed. The stack and the registers are those of
// runtime/regexp/matcher.cpp, whose steps these follow; what the matcher reads from the program is constant here.
#include "codegen/regexp/lower.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "codegen/regexp/probes.h"
#include "runtime/regexp/candidates.h"

namespace hunch::regexp {
namespace {

using Block = llvm::BasicBlock*;
using Node = llvm::Value*;

// Up to this many ranges are compared with; more are looked up.
constexpr size_t most_compared_ranges = 2;

// The instructions that every match runs exactly once. What one of them saves never has to be restored.
std::vector<bool> find_unconditional(const std::vector<Instruction>& code) {
  std::vector<bool> result(code.size(), std::ranges::count(code, Op::BackReference, &Instruction::op) == 0);
  for (uint32_t index = 0; index < code.size(); index++) {
    auto exclude = [&](uint32_t target) {
      std::fill(result.begin() + std::min(index, target), result.begin() + std::max(index, target), false);
    };
    Op op = code[index].op;
    bool has_alternative = op == Op::Fork || op == Op::BranchOnUnit || op == Op::BranchOnCounter;
    if (has_alternative || op == Op::Jump || op == Op::EnterLookaround) exclude(code[index].target);
    if (has_alternative) exclude(code[index].alternative);
  }
  return result;
}

class Lowering : llvm::IRBuilder<> {
 public:
  Lowering(const Translation& translation, llvm::Module& module)
      : IRBuilder(module.getContext()),
        program_(*translation.program),
        code_(program_.instructions),
        is_wide_(translation.is_wide),
        unit_type_(is_wide_ ? getInt16Ty() : getInt8Ty()),
        function_(*llvm::Function::Create(llvm::FunctionType::get(getInt8Ty(), {getPtrTy()}, false),
                                          llvm::Function::ExternalLinkage, "regexp", module)) {
    function_.addFnAttr(llvm::Attribute::NoUnwind);
  }

  llvm::Function& run() {
    SetInsertPoint(block());
    read_search();
    for (size_t index = 0; index < code_.size(); index++) blocks_.push_back(block());
    fail_ = block();
    next_attempt_ = block();
    exhausted_ = returning(Outcome::StackExhausted);
    lower_search();
    lower_backtracking();
    for (uint32_t index = 0; index < code_.size(); index++) {
      SetInsertPoint(blocks_[index]);
      lower_instruction(code_[index], index);
      if (!GetInsertBlock()->getTerminator()) CreateBr(blocks_[index + 1]);
    }
    llvm::DominatorTree dominators(function_);
    llvm::PromoteMemToReg({start_, position_, top_, count_}, dominators);
    return function_;
  }

 private:
  // Building blocks.

  Block block() { return llvm::BasicBlock::Create(Context, "", &function_); }
  Block returning(Outcome outcome) {
    Block result = block();
    llvm::ReturnInst::Create(Context, getInt8(static_cast<uint8_t>(outcome)), result);
    return result;
  }
  Block enter(Block next) {
    CreateBr(next);
    SetInsertPoint(next);
    return next;
  }
  // Goes on if the condition holds.
  void require(Node condition, Block otherwise, llvm::MDNode* weights = nullptr) {
    Block next = block();
    CreateCondBr(condition, next, otherwise, weights);
    SetInsertPoint(next);
  }
  llvm::MDNode* likely() { return llvm::MDBuilder(Context).createLikelyBranchWeights(); }
  Node get(llvm::AllocaInst* variable) { return CreateLoad(variable->getAllocatedType(), variable); }
  Node position() { return get(position_); }
  Node plus(Node value, int32_t amount) { return CreateAdd(value, getInt32(amount)); }
  Node address(const void* pointer) {
    return CreateIntToPtr(getInt64(reinterpret_cast<uintptr_t>(pointer)), getPtrTy());
  }
  Node field(Node base, int64_t offset) { return CreatePtrAdd(base, getInt64(offset)); }
  Node element(llvm::Type* type, Node base, Node index) {
    return CreateGEP(type, base, CreateZExt(index, getInt64Ty()));
  }
  Node load_int(Node pointer) { return CreateLoad(getInt32Ty(), pointer); }
  Node register_at(uint32_t index) { return field(registers_, index * sizeof(int32_t)); }
  Node unit_at(Node at) { return CreateZExt(CreateLoad(unit_type_, element(unit_type_, subject_, at)), getInt32Ty()); }
  Node byte_at(const void* table, Node index) {
    return CreateLoad(getInt8Ty(), element(getInt8Ty(), address(table), index));
  }
  Node call(auto* helper, llvm::Type* result, llvm::ArrayRef<Node> arguments) {
    llvm::SmallVector<llvm::Type*> types;
    for (Node argument : arguments) types.push_back(argument->getType());
    return CreateCall(llvm::FunctionType::get(result, types, false), address(reinterpret_cast<const void*>(helper)),
                      arguments);
  }

  void read_search() {
    Node search = function_.getArg(0);
    auto pointer_at = [&](size_t offset) { return CreateLoad(getPtrTy(), field(search, offset)); };
    subject_ = pointer_at(offsetof(SearchState, subject));
    registers_ = pointer_at(offsetof(SearchState, registers));
    stack_ = pointer_at(offsetof(SearchState, stack));
    stack_end_ = pointer_at(offsetof(SearchState, stack_end));
    interrupt_word_ = pointer_at(offsetof(SearchState, interrupt.word));
    interrupt_mask_ = load_int(field(search, offsetof(SearchState, interrupt.mask)));
    length_ = load_int(field(search, offsetof(SearchState, length)));
    last_ = load_int(field(search, offsetof(SearchState, last)));
    start_ = CreateAlloca(getInt32Ty());
    position_ = CreateAlloca(getInt32Ty());
    count_ = CreateAlloca(getInt32Ty());
    top_ = CreateAlloca(getPtrTy());
    CreateStore(load_int(field(search, offsetof(SearchState, first))), start_);
    CreateStore(stack_, top_);
  }

  Node lesser(Node one, Node other) { return CreateBinaryIntrinsic(llvm::Intrinsic::smin, one, other); }

  // Tests of characters. Each goes on if it succeeds, and otherwise to the block that it is given.

  Node is_in(Node character, std::span<const CharacterRange> ranges) {
    Node result = getFalse();
    for (CharacterRange range : ranges) {
      result = CreateOr(CreateICmpULE(CreateSub(character, getInt32(range.first)), getInt32(range.last - range.first)),
                        result);
    }
    return result;
  }

  // Takes the test that `narrow` or `wide` builds, by the character's size.
  void require_by_width(Node character, auto narrow, auto wide, Block otherwise) {
    if (!is_wide_) return require(narrow(), otherwise);
    Block beyond = block();
    Block passed = block();
    require(CreateICmpULE(character, getInt32(0xFF)), beyond, likely());
    CreateCondBr(narrow(), passed, otherwise);
    SetInsertPoint(beyond);
    CreateCondBr(wide(), passed, otherwise);
    SetInsertPoint(passed);
  }

  void require_member(const CharacterClass& members, Node character, Block otherwise) {
    auto narrow = [&] {
      std::vector ranges = latin1_ranges([&](char32_t unit) { return members.latin1[unit]; });
      return ranges.size() <= most_compared_ranges ? is_in(character, ranges)
                                                   : CreateIsNotNull(byte_at(members.latin1.data(), character));
    };
    auto wide = [&] {
      std::span ranges = std::span(members.set.ranges()).subspan(members.first_wide_range);
      return ranges.size() <= most_compared_ranges ? is_in(character, ranges)
                                                   : call(contains_wide, getInt1Ty(), {address(&members), character});
    };
    require_by_width(character, narrow, wide, otherwise);
  }

  void require_admitted(const Filter& filter, Node at, Block otherwise) {
    std::vector ranges = latin1_ranges([&](char32_t unit) { return filter.admits(unit); });
    bool admits_any_latin1 = ranges.size() == 1 && ranges[0].first == 0 && ranges[0].last == 0xFF;
    if (admits_any_latin1 && filter.admits(Filter::wide) && filter.admits(Filter::end)) return;
    Block passed = block();
    require(CreateICmpSLT(at, length_), filter.admits(Filter::end) ? passed : otherwise, likely());
    Node unit = unit_at(at);
    auto narrow = [&] {
      if (ranges.size() <= most_compared_ranges) return is_in(unit, ranges);
      Node word = load_int(element(getInt32Ty(), address(filter.words.data()), CreateLShr(unit, 5)));
      return CreateTrunc(CreateLShr(word, CreateAnd(unit, 31)), getInt1Ty());
    };
    require_by_width(unit, narrow, [&] { return getInt1(filter.admits(Filter::wide)); }, otherwise);
    enter(passed);
  }

  Node is_lead(Node unit) { return is_in(unit, {{{0xD800, 0xDBFF}}}); }
  Node is_trail(Node unit) { return is_in(unit, {{{0xDC00, 0xDFFF}}}); }
  Node join_pair(Node lead, Node trail) {
    return plus(CreateAdd(CreateShl(lead, 10), trail), 0x10000 - (0xD800 << 10) - 0xDC00);
  }

  void require_boundary_of_character(Node at, Block otherwise) {
    if (!is_wide_ || !program_.flags.reads_code_points()) return;
    Block passed = block();
    require(CreateAnd(CreateICmpSGT(at, getInt32(0)), CreateICmpSLT(at, length_)), passed);
    require(is_trail(unit_at(at)), passed);
    CreateCondBr(is_lead(unit_at(plus(at, -1))), otherwise, passed);
    SetInsertPoint(passed);
  }

  // Moves the position past one member, or leaves it as it is.
  void consume(const CharacterClass& members, Block otherwise, Direction direction = Direction::Forward) {
    bool is_forward = direction == Direction::Forward;
    auto has_more = [&](Node at) { return is_forward ? CreateICmpSLT(at, length_) : CreateICmpSGT(at, getInt32(0)); };
    auto unit_ahead = [&](Node at) { return unit_at(is_forward ? at : plus(at, -1)); };
    int32_t step = is_forward ? 1 : -1;
    require(has_more(position()), otherwise, likely());
    Node unit = unit_ahead(position());
    Node next = plus(position(), step);
    Block done = block();
    if (is_wide_ && members.reads_pairs) {
      Block single = block();
      require(CreateAnd(is_forward ? is_lead(unit) : is_trail(unit), has_more(next)), single);
      Node other = unit_ahead(next);
      require(is_forward ? is_trail(other) : is_lead(other), single);
      Node character = is_forward ? join_pair(unit, other) : join_pair(other, unit);
      require(call(contains_wide, getInt1Ty(), {address(&members), character}), otherwise);
      CreateStore(plus(next, step), position_);
      CreateBr(done);
      SetInsertPoint(single);
    }
    require_member(members, unit, otherwise);
    CreateStore(next, position_);
    enter(done);
  }

  // Consumes `limit` members. If it runs out of them first, it goes to `ran_out`, or by default on.
  void consume_many(const CharacterClass& members, uint32_t limit, Block ran_out = nullptr) {
    if (limit == 0) return;
    Block done = block();
    bool is_counted = limit > 1 && (ran_out || limit < unbounded / 2);
    CreateStore(getInt32(limit), count_);
    Block again = enter(block());
    consume(members, ran_out ? ran_out : done);
    if (is_counted) CreateStore(plus(get(count_), -1), count_);
    CreateCondBr(is_counted ? CreateIsNotNull(get(count_)) : getInt1(limit > 1), again, done);
    SetInsertPoint(done);
  }

  void require_assertion(Assertion assertion, CaseRule rule) {
    static constexpr CharacterRange line_ends[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};
    static constexpr CharacterRange word[] = {{'0', '9'}, {'A', 'Z'},     {'_', '_'},
                                              {'a', 'z'}, {0x17F, 0x17F}, {0x212A, 0x212A}};
    Node at_start = CreateIsNull(position());
    Node at_end = CreateICmpEQ(position(), length_);
    // Whether the unit at `at` is in the ranges, or `if_absent` if there is none.
    auto test = [&](Node is_absent, Node at, std::span<const CharacterRange> ranges, bool if_absent) {
      Block before = GetInsertBlock();
      Block merged = block();
      require(CreateNot(is_absent), merged);
      Node found = is_in(unit_at(at), ranges);
      Block tested = GetInsertBlock();
      enter(merged);
      llvm::PHINode* result = CreatePHI(getInt1Ty(), 2);
      result->addIncoming(getInt1(if_absent), before);
      result->addIncoming(found, tested);
      return result;
    };
    switch (assertion) {
      case Assertion::Start: return require(at_start, fail_);
      case Assertion::End: return require(at_end, fail_);
      case Assertion::LineStart: return require(test(at_start, plus(position(), -1), line_ends, true), fail_);
      case Assertion::LineEnd: return require(test(at_end, position(), line_ends, true), fail_);
      case Assertion::WordBoundary:
      case Assertion::NotWordBoundary:
        std::span ranges(word, rule == CaseRule::Fold ? 6 : 4);
        Node behind = test(at_start, plus(position(), -1), ranges, false);
        Node ahead = test(at_end, position(), ranges, false);
        return require(assertion == Assertion::WordBoundary ? CreateXor(behind, ahead) : CreateICmpEQ(behind, ahead),
                       fail_);
    }
  }

  // The search for a start, and the stack.

  // After this, the whole prefix lies in the subject at each start.
  void narrow_starts(Block no_match) {
    const SearchPlan& plan = program_.search;
    last_ = lesser(last_, CreateSub(length_, getInt32(plan.minimum_length)));
    if (plan.anchored) last_ = lesser(last_, getInt32(0));
    if (plan.longest_ending_match != unbounded) {
      Node earliest = CreateSub(length_, getInt32(plan.longest_ending_match));
      CreateStore(CreateBinaryIntrinsic(llvm::Intrinsic::smax, get(start_), earliest), start_);
    }
    require(CreateICmpSLE(get(start_), last_), no_match);
  }

  void lower_search() {
    const SearchPlan& plan = program_.search;
    Block no_match = returning(Outcome::NoMatch);
    narrow_starts(no_match);
    for (uint32_t index = 2; index < 2 * program_.group_count; index++) CreateStore(getInt32(-1), register_at(index));
    Block skip = block();
    Block candidate = enter(block());
    Node start = get(start_);
    require(CreateICmpSLE(start, last_), no_match);
    // A short prefix fits so often that a call to find the next place would cost more than it saves.
    constexpr uint32_t most_tested_here = 3;
    std::vector<Probe> probes = choose_probes(plan, is_wide_);
    Block mismatch = skip;
    if (!probes.empty()) {
      mismatch = leap_by_vectors(probes, candidate, skip, no_match);
    } else if (plan.prefix_length >= most_tested_here) {
      mismatch = leap_by_call(candidate, skip);
    }
    for (uint32_t offset = 0; offset < std::min(plan.prefix_length, most_tested_here); offset++) {
      Node unit = unit_at(plus(start, offset));
      if (offset == 0 && plan.first_unit >= 0) {
        require(CreateICmpEQ(unit, getInt32(plan.first_unit)), mismatch);
        continue;
      }
      if (is_wide_) unit = CreateBinaryIntrinsic(llvm::Intrinsic::umin, unit, getInt32(Filter::wide));
      require(CreateIsNull(CreateAnd(byte_at(plan.excluded.data(), unit), 1 << offset)), mismatch);
    }
    if (plan.prefix_length == 0) require_admitted(program_.filters[0], start, skip);
    require_boundary_of_character(start, skip);
    CreateStore(start, position_);
    CreateBr(blocks_[0]);

    SetInsertPoint(next_attempt_);
    require(CreateICmpSLT(get(start_), last_), no_match);
    if (plan.leading_run >= 0) {
      CreateStore(get(start_), position_);
      consume_many(program_.classes[plan.leading_run], unbounded);
      CreateStore(position(), start_);
    }
    enter(skip);
    CreateStore(plus(get(start_), 1), start_);
    CreateBr(candidate);
  }

  // Each of these two gives a block that moves the start on to the next place that may fit the prefix.
  Block leap_by_vectors(std::span<const Probe> probes, Block candidate, Block skip, Block no_match) {
    const int32_t lanes = is_wide_ ? 8 : 16;
    auto* units_type = llvm::FixedVectorType::get(unit_type_, lanes);
    InsertPointGuard guard(*this);
    Block result = block();
    SetInsertPoint(result);
    Node last_window = plus(last_, 1 - lanes);
    require(CreateICmpSGE(last_window, getInt32(0)), skip);
    CreateStore(plus(get(start_), 1), start_);

    Block again = enter(block());
    Block next_window = block();
    Node start = get(start_);
    require(CreateICmpSLE(start, last_), no_match);
    // The last window begins before the start, so that it ends in the subject.
    Node window = lesser(start, last_window);
    Node passing = CreateShl(getInt32(-1), CreateSub(start, window));
    // In most text, the first two leave nothing for the rest to test.
    size_t first_count = std::min<size_t>(probes.size(), 2);
    for (std::span<const Probe> stage : {probes.first(first_count), probes.subspan(first_count)}) {
      if (stage.empty()) continue;
      passing = CreateAnd(passing, emit_probes(*this, stage, units_type, element(unit_type_, subject_, window)));
      require(CreateIsNotNull(passing), next_window);
    }
    CreateStore(CreateAdd(window, CreateBinaryIntrinsic(llvm::Intrinsic::cttz, passing, getTrue())), start_);
    CreateBr(candidate);

    SetInsertPoint(next_window);
    CreateStore(plus(start, lanes), start_);
    CreateBr(again);
    return result;
  }

  Block leap_by_call(Block candidate, Block skip) {
    InsertPointGuard guard(*this);
    Block result = block();
    SetInsertPoint(result);
    constexpr int32_t shortest_leap = 8;
    require(CreateICmpSLT(plus(get(start_), shortest_leap), last_), skip);
    Node arguments[] = {address(&program_.search), subject_, plus(get(start_), 1), last_};
    CreateStore(is_wide_ ? call(find_candidate<char16_t>, getInt32Ty(), arguments)
                         : call(find_candidate<uint8_t>, getInt32Ty(), arguments),
                start_);
    CreateBr(candidate);
    return result;
  }

  void lower_backtracking() {
    SetInsertPoint(fail_);
    llvm::LoadInst* requests = CreateAlignedLoad(getInt32Ty(), interrupt_word_, llvm::Align(4));
    requests->setAtomic(llvm::AtomicOrdering::Monotonic);
    require(CreateIsNull(CreateAnd(requests, interrupt_mask_)), returning(Outcome::Interrupted), likely());
    Block pop = enter(block());
    require(CreateICmpNE(get(top_), stack_), next_attempt_);
    Node entry = field(get(top_), -int64_t{sizeof(Backtrack)});
    CreateStore(entry, top_);
    CreateStore(load_int(field(entry, offsetof(Backtrack, position))), position_);
    popped_extra_ = load_int(field(entry, offsetof(Backtrack, extra)));
    Node instruction = load_int(field(entry, offsetof(Backtrack, instruction)));
    Block restore = block();
    require(CreateICmpNE(instruction, getInt32(Backtrack::restore)), restore);
    choices_ = CreateSwitch(instruction, pop);
    SetInsertPoint(restore);
    CreateStore(position(), element(getInt32Ty(), registers_, popped_extra_));
    CreateBr(pop);
  }

  void push(uint32_t instruction, Node saved_position, Node extra = nullptr) {
    Node entry = get(top_);
    require(CreateICmpNE(entry, stack_end_), exhausted_, likely());
    CreateStore(getInt32(instruction), field(entry, offsetof(Backtrack, instruction)));
    CreateStore(saved_position, field(entry, offsetof(Backtrack, position)));
    if (extra) CreateStore(extra, field(entry, offsetof(Backtrack, extra)));
    CreateStore(field(entry, sizeof(Backtrack)), top_);
  }

  void set_register(uint32_t index, Node value) {
    push(Backtrack::restore, load_int(register_at(index)), getInt32(index));
    CreateStore(value, register_at(index));
  }

  // Builds what runs when the choice that instruction `index` left is resumed.
  void on_resumption(uint32_t index, auto build) {
    InsertPointGuard guard(*this);
    SetInsertPoint(block());
    choices_->addCase(getInt32(index), GetInsertBlock());
    build();
  }

  // Instructions.

  void lower_instruction(const Instruction& instruction, uint32_t index) {
    uint32_t operand = instruction.operand;
    switch (instruction.op) {
      case Op::Unit: return lower_literal(std::u16string(1, operand));
      case Op::Literal: return lower_literal(program_.literals.substr(operand, instruction.minimum));
      case Op::Class: return consume(program_.classes[operand], fail_);
      case Op::ClassBackward: return consume(program_.classes[operand], fail_, Direction::Backward);
      case Op::GreedyRun:
      case Op::PossessiveRun:
      case Op::LazyRun: return lower_run(instruction, index);
      case Op::Fork: return lower_fork(instruction, index);
      case Op::BranchOnUnit:
        require(CreateICmpSLT(position(), length_), fail_, likely());
        CreateCondBr(CreateICmpULT(unit_at(position()), getInt32(operand)), blocks_[instruction.target],
                     blocks_[instruction.alternative]);
        return;
      case Op::Jump: CreateBr(blocks_[instruction.target]); return;
      case Op::Assert: return require_assertion(static_cast<Assertion>(operand), instruction.case_rule);
      case Op::BackReference: return lower_back_reference(instruction);
      case Op::SavePosition:
        if (!is_unconditional_[index]) return set_register(operand, position());
        CreateStore(position(), register_at(operand));
        return;
      case Op::ClearRegisters:
        for (uint32_t each = instruction.minimum; each < instruction.maximum; each++) {
          Block cleared = block();
          require(CreateICmpNE(load_int(register_at(each)), getInt32(-1)), cleared);
          set_register(each, getInt32(-1));
          enter(cleared);
        }
        return;
      case Op::ResetCounter: return set_register(operand, getInt32(0));
      case Op::IncrementCounter: return set_register(operand, plus(load_int(register_at(operand)), 1));
      case Op::BranchOnCounter:
        require(CreateICmpULT(load_int(register_at(operand)), getInt32(instruction.maximum)),
                blocks_[instruction.alternative]);
        return require(CreateICmpUGE(load_int(register_at(operand)), getInt32(instruction.minimum)),
                       blocks_[instruction.target]);
      case Op::RequireProgress: return require(CreateICmpNE(position(), load_int(register_at(operand))), fail_);
      case Op::EnterLookaround:
        // Here the register holds the mark's height in bytes.
        CreateStore(CreateTrunc(CreatePtrDiff(getInt8Ty(), get(top_), stack_), getInt32Ty()), register_at(operand));
        if (instruction.negated) choices_->addCase(getInt32(index), blocks_[instruction.target]);
        return push(index, position());
      case Op::LeaveLookaround: return lower_end_of_lookaround(instruction);
      case Op::Accept:
        CreateStore(get(start_), register_at(0));
        CreateStore(position(), register_at(1));
        CreateBr(returning(Outcome::Match));
        return;
    }
  }

  void lower_literal(const std::u16string& text) {
    Node end = plus(position(), text.size());
    require(CreateICmpSLE(end, length_), fail_, likely());
    for (size_t offset = 0; offset < text.size(); offset++) {
      require(CreateICmpEQ(unit_at(plus(position(), offset)), getInt32(text[offset])), fail_);
    }
    CreateStore(end, position_);
  }

  void lower_run(const Instruction& run, uint32_t index) {
    const CharacterClass& members = program_.classes[run.operand];
    consume_many(members, run.minimum, fail_);
    Node lowest = position();
    if (run.op != Op::LazyRun) consume_many(members, run.maximum - run.minimum);
    if (run.op == Op::PossessiveRun) return;

    // `count_` is a greedy run's lowest position, or how many more members a lazy one may take.
    bool is_greedy = run.op == Op::GreedyRun;
    auto can_move = [&] { return CreateICmpNE(get(count_), is_greedy ? position() : getInt32(0)); };
    CreateStore(is_greedy ? lowest : getInt32(run.maximum - run.minimum), count_);
    Block move = block();
    on_resumption(index, [&] {
      CreateStore(popped_extra_, count_);
      CreateBr(move);
    });
    Block attempt = enter(block());
    require_admitted(program_.filters[index + 1], position(), move);
    if (is_greedy) require_boundary_of_character(position(), move);
    require(can_move(), blocks_[index + 1]);
    push(index, position(), get(count_));
    CreateBr(blocks_[index + 1]);

    SetInsertPoint(move);
    require(can_move(), fail_);
    if (!is_greedy) consume(members, fail_);
    llvm::AllocaInst* lowered = is_greedy ? position_ : count_;
    CreateStore(plus(get(lowered), -1), lowered);
    CreateBr(attempt);
  }

  void lower_fork(const Instruction& fork, uint32_t index) {
    choices_->addCase(getInt32(index), blocks_[fork.alternative]);
    require_admitted(program_.filters[fork.target], position(), blocks_[fork.alternative]);
    if (program_.filters[fork.target].overlaps(program_.filters[fork.alternative])) {
      require_admitted(program_.filters[fork.alternative], position(), blocks_[fork.target]);
      push(index, position());
    }
    CreateBr(blocks_[fork.target]);
  }

  void lower_back_reference(const Instruction& reference) {
    Node arguments[] = {address(&reference), subject_, length_, registers_, position()};
    Node next = is_wide_ ? call(consume_group<char16_t>, getInt32Ty(), arguments)
                         : call(consume_group<uint8_t>, getInt32Ty(), arguments);
    require(CreateICmpSGE(next, getInt32(0)), fail_);
    require_boundary_of_character(next, fail_);
    CreateStore(next, position_);
  }

  void lower_end_of_lookaround(const Instruction& leave) {
    Node mark = element(getInt8Ty(), stack_, load_int(register_at(leave.operand)));
    Node top = get(top_);
    Block done = leave.negated ? fail_ : block();
    CreateStore(load_int(field(mark, offsetof(Backtrack, position))), position_);
    CreateStore(mark, top_);
    require(CreateICmpNE(top, field(mark, sizeof(Backtrack))), done);
    CreateStore(call(drop_choices, getPtrTy(), {mark, top, registers_, getInt32(leave.negated)}), top_);
    CreateBr(done);
    if (!leave.negated) SetInsertPoint(done);
  }

  const Program& program_;
  const std::vector<Instruction>& code_;
  const std::vector<bool> is_unconditional_ = find_unconditional(code_);
  const bool is_wide_;
  llvm::Type* const unit_type_;
  llvm::Function& function_;

  // From the SearchState.
  Node subject_{}, length_{}, last_{}, registers_{}, stack_{}, stack_end_{}, interrupt_word_{}, interrupt_mask_{};
  // Variables.
  llvm::AllocaInst *start_{}, *position_{}, *top_{}, *count_{};
  std::vector<Block> blocks_;  // By instruction.
  Block fail_{}, next_attempt_{}, exhausted_{};
  llvm::SwitchInst* choices_{};
  Node popped_extra_{};
};

}  // namespace

llvm::Function& lower(const Translation& translation, llvm::Module& module) {
  return Lowering(translation, module).run();
}

}  // namespace hunch::regexp
