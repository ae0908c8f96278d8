// The ways out of optimized code. Each frame state becomes one Exit, and one block that hands over its live values.
#include <llvm/IR/DebugInfoMetadata.h>

#include "codegen/lowering/lowering.h"
#include "codegen/machine/register_exits.h"

namespace hunch::ir {
namespace {

class ExitWriter {
 public:
  explicit ExitWriter(const Graph& graph) : graph_(graph) {}

  void add_frame(Node* state) {
    if (state->state) add_frame(state->state);
    const FrameLayout& layout = graph_.frame_layouts[state->detail];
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
  std::vector<Node*> live;

 private:
  ExitValue locate(Node* value) {
    if (value->op == Op::VirtualObject) return {ExitValue::Source::Object, ValueFormat::Bits, add_object(*value)};
    Node* held = unboxed(value);
    if (held->is_constant()) return {ExitValue::Source::Constant, format_of(value), held->immediate};
    auto found = std::ranges::find(live, held);
    if (found == live.end()) found = live.insert(found, held);
    return {ExitValue::Source::Live, format_of(value),
            static_cast<uint64_t>(found - live.begin()) + Exit::reserved_live_values};
  }

  size_t add_object(const Node& object) {
    size_t index = std::ranges::find(identities_, object.immediate) - identities_.begin();
    if (index < identities_.size()) return index;
    identities_.push_back(object.immediate);
    const ObjectLayout& layout = graph_.object_layouts[object.detail];
    exit.objects.push_back({layout.size, layout.header, {}});
    for (size_t i = 0; i < object.inputs.size(); i++) {
      ExitValue value = locate(object.input(i));
      if (object.input(i)->rep == Rep::Int32) value.format = ValueFormat::Bits32;
      exit.objects[index].fields.push_back({layout.offsets[i], value});
    }
    return index;
  }

  const Graph& graph_;
  std::vector<uint64_t> identities_;
};

}  // namespace

void Lowering::take_exit(Node* state, bool follows_call, Bits first, Bits second) {
  ExitWriter writer(graph_);
  writer.add_frame(state);
  writer.exit.follows_call = follows_call;
  writer.exit.live_count += writer.live.size();
  size_t index = code_.exits.size();
  code_.exits.push_back(std::move(writer.exit));

  llvm::SmallVector<Bits, 16> live{first, second};
  for (Node* node : writer.live)
    live.push_back(node->rep == Rep::Bool ? builder_.CreateZExt(get(node), int32_) : get(node));
  if (register_exits_) {
    if (!second) live[1] = word(0);
    live.insert(live.begin(),
                {word(index), builder_.getInt32(RegisterExits::call_size),
                 pointer(address(RegisterExits::trampoline())), builder_.getInt32(1), address(register_exits_)});
    builder_.CreateRet(builder_.CreateIntrinsic(llvm::Intrinsic::experimental_patchpoint, {word_}, live));
    return;
  }
  llvm::AllocaInst* buffer = reserve(exit_buffer_, live.size());
  for (size_t i = 0; i < live.size(); i++) {
    if (live[i]) builder_.CreateStore(live[i], i == 0 ? buffer : builder_.CreateConstGEP1_64(word_, buffer, i));
  }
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
