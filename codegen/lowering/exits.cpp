// The ways out of optimized code. Each frame state becomes one Exit, and one block that hands over its live values.
#include <llvm/IR/DebugInfoMetadata.h>

#include "codegen/lowering/lowering.h"
#include "codegen/machine/register_exits.h"

namespace hunch::ir {
namespace {

class ExitWriter {
 public:
  // `place` gives a live value its index among those that the exit is handed.
  ExitWriter(const Graph& graph, llvm::function_ref<size_t(Node*)> place) : graph_(graph), place_(place) {}

  void add_frame(Node* state) {
    if (state->state) add_frame(state->state);
    const FrameLayout& layout = state->frame();
    const Site& site = graph_.code.sites[raw(layout.site)];
    ExitFrame frame{.function = site.function, .offset = site.offset};
    frame.registers.reserve(layout.registers.size());
    for (size_t i = 0; i < state->inputs.size(); i++) {
      if (i < layout.registers.size()) {
        frame.registers.push_back({layout.registers[i], locate(state->input(i))});
      } else {
        frame.arguments.push_back(locate(state->input(i)));
      }
    }
    exit.frames.push_back(std::move(frame));
  }

  Exit exit;

 private:
  ExitValue locate(Node* value) {
    if (value->op == Op::VirtualObject) return {ExitValue::Source::Object, ValueFormat::Bits, add_object(*value)};
    Node* held = origin(unboxed(value));
    if (held->is_constant()) return {ExitValue::Source::Constant, format_of(value), held->bits()};
    return {ExitValue::Source::Live, format_of(value), place_(held)};
  }

  size_t add_object(const Node& object) {
    const ObjectLayout& layout = object.object();
    size_t index = std::ranges::find(identities_, &layout) - identities_.begin();
    if (index < identities_.size()) return index;
    identities_.push_back(&layout);
    exit.objects.push_back({layout.size, Layout::header(layout), {}});
    for (size_t i = 0; i < object.inputs.size(); i++) {
      const Field& field = *layout.fields[i];
      ExitValue value = locate(object.input(i));
      if (field.storage == Storage::RawInt32) value.format = ValueFormat::Bits32;
      if (field.storage == Storage::Double) value.format = ValueFormat::Double;
      exit.objects[index].fields.push_back({field.offset, value});
    }
    return index;
  }

  const Graph& graph_;
  llvm::function_ref<size_t(Node*)> place_;
  std::vector<const ObjectLayout*> identities_;
};

}  // namespace

Lowering::Bits Lowering::widen_bool(Bits value) {
  return value->getType() == builder_.getInt1Ty() ? builder_.CreateZExt(value, int32_) : value;
}

// Without patchpoints, each value goes to a slot of its own as soon as it is computed. The register allocator would
// spill it anyway, and the exits, which are most of a large function, then have nothing left to store.
size_t Lowering::exit_slot_of(Bits value) {
  auto [entry, is_new] = exit_slots_.try_emplace(value, exit_slots_.size() + Exit::reserved_live_values);
  if (!is_new) return entry->second;
  llvm::IRBuilder<>::InsertPointGuard restore(builder_);
  if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(value)) {
    llvm::BasicBlock* block = instruction->getParent();
    builder_.SetInsertPoint(block, llvm::isa<llvm::PHINode>(instruction) ? block->getFirstNonPHIIt()
                                                                         : std::next(instruction->getIterator()));
  } else {
    builder_.SetInsertPoint(function_->getEntryBlock().getTerminator());
  }
  Bits slot = builder_.CreateConstGEP1_64(word_, reserve(exit_buffer_, entry->second + 1), entry->second);
  builder_.CreateStore(widen_bool(value), slot);
  return entry->second;
}

void Lowering::take_exit(Node* state, bool follows_call, Bits first, Bits second) {
  llvm::SmallVector<Bits, 16> live{first, second ? second : word(0)};
  auto place = [&](Node* node) -> size_t {
    if (!register_exits_) return exit_slot_of(get(node));
    auto found = std::find(live.begin() + Exit::reserved_live_values, live.end(), get(node));
    if (found == live.end()) found = live.insert(found, get(node));
    return found - live.begin();
  };
  ExitWriter writer(graph_, place);
  writer.add_frame(state);
  writer.exit.follows_call = follows_call;
  writer.exit.live_count = live.size();
  size_t index = code_.exits.size();
  code_.exits.push_back(std::move(writer.exit));

  if (register_exits_) {
    for (Bits& value : live) value = widen_bool(value);
    live.insert(live.begin(),
                {word(index), builder_.getInt32(RegisterExits::call_size),
                 pointer(address(RegisterExits::trampoline())), builder_.getInt32(1), address(register_exits_)});
    builder_.CreateRet(builder_.CreateIntrinsic(llvm::Intrinsic::experimental_patchpoint, {word_}, live));
    return;
  }
  llvm::AllocaInst* buffer = reserve(exit_buffer_, Exit::reserved_live_values);
  builder_.CreateStore(first, buffer);
  if (second) builder_.CreateStore(second, builder_.CreateConstGEP1_64(word_, buffer, 1));
  if (!leave_) {
    leave_ = create_block(Odds::Rarely);
    llvm::IRBuilder<>::InsertPointGuard restore(builder_);
    builder_.SetInsertPoint(leave_);
    builder_.CreateRet(call(word_, hunch::take_exit, {address(&code_), builder_.CreatePHI(int32_, 0), buffer}));
  }
  llvm::cast<llvm::PHINode>(leave_->front()).addIncoming(builder_.getInt32(index), builder_.GetInsertBlock());
  builder_.CreateBr(leave_);
}

// The caller has to end the current block with a jump to the result.
llvm::BasicBlock* Lowering::exit_for(const Node& guard) {
  SharedExit& exit = exits_[guard.state];
  if (!exit.block) {
    exit.block = create_block(Odds::Rarely);
    llvm::IRBuilder<>::InsertPointGuard restore(builder_);
    builder_.SetInsertPoint(exit.block);
    if (subprogram_) builder_.SetCurrentDebugLocation(llvm::DILocation::get(module_.getContext(), 0, 0, subprogram_));
    exit.block->setName("exit");
    exit.guard = builder_.CreatePHI(int32_, 2, "guard");
    if (options_.is_observed) exit.tested = builder_.CreatePHI(word_, 2, "tested");
    take_exit(guard.state, false, exit.guard, exit.tested);
  }
  exit.guard->addIncoming(builder_.getInt32(guard.guard), builder_.GetInsertBlock());
  if (!exit.tested) {
    code_.guards[guard.guard].tested.reset();
    return exit.block;
  }
  Bits tested = guard.tested_value() ? get(unboxed(guard.tested_value())) : word(0);
  exit.tested->addIncoming(
      tested->getType() == double_ ? builder_.CreateBitCast(tested, word_) : builder_.CreateZExt(tested, word_),
      builder_.GetInsertBlock());
  return exit.block;
}

void Lowering::test_guard(Bits condition, bool expected, const Node& guard) {
  if (options_.stress && guard.op != Op::CountHotness) {
    Bits countdown = pointer(address(&options_.stress->stress_countdown));
    Bits rest = builder_.CreateSub(builder_.CreateLoad(int32_, countdown), builder_.getInt32(1));
    builder_.CreateStore(rest, countdown);
    condition = builder_.CreateSelect(equals(rest, 0), builder_.getInt1(!expected), condition);
  }
  if (condition == builder_.getInt1(expected)) return;
  llvm::BasicBlock* exit = exit_for(guard);
  llvm::BasicBlock* rest = create_block();
  branch(condition, expected ? rest : exit, expected ? exit : rest, expected ? Odds::Mostly : Odds::Rarely);
  builder_.SetInsertPoint(rest);
}

void Lowering::exit_after_call_if(Bits condition, const Node& call, Bits result) {
  llvm::BasicBlock* exit = create_block(Odds::Rarely);
  llvm::BasicBlock* rest = create_block();
  branch(condition, exit, rest, Odds::Rarely);
  builder_.SetInsertPoint(exit);
  take_exit(call.state, true, result, nullptr);
  builder_.SetInsertPoint(rest);
}

}  // namespace hunch::ir
