// The function around the nodes: its entry, its frame, its blocks and its returns.
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include "codegen/lowering/lowering.h"

namespace hunch {

llvm::Function& lower(const ir::Graph& graph, const CodegenOptions& options, RegisterExits* register_exits,
                      llvm::Module& module) {
  return ir::Lowering(graph, options, register_exits, module).run();
}

}  // namespace hunch

namespace hunch::ir {

[[clang::preserve_most]] static void pad_arguments(Value* padded, uint32_t needed, const Value* arguments,
                                                   uint32_t count) {
#pragma clang loop vectorize(disable) unroll(disable)
  for (uint32_t i = 0; i < needed; i++) padded[i] = i < count ? arguments[i] : Value::undefined();
}

// For a call that found the stack full, or an interrupt waiting. Once that is handled the call starts again, so the
// moment at which an interrupt comes does not decide which tier runs it.
static Value enter_slowly(Closure* callee, Value receiver, Value new_target, const Value* arguments, uint32_t count) {
  FunctionInfo& function = *callee->info();
  Vm& vm = function.realm.vm;
  if (!vm.has_interrupt()) return interpret(callee, receiver, new_target, arguments, count);
  if (vm.handle_interrupts().is_throw()) return Value::exception();
  return function.entry(callee, receiver, new_target, arguments, count);
}

Lowering::Lowering(const Graph& graph, const CodegenOptions& options, RegisterExits* register_exits,
                   llvm::Module& module)
    : graph_(graph),
      code_(graph.code),
      vm_(graph.code.vm()),
      options_(options),
      register_exits_(register_exits),
      module_(module),
      builder_(module.getContext()),
      values_(graph.node_count()) {
  constexpr uint32_t mostly = 1 << 20;
  if (code_.effort == Effort::Quick) return;
  weights_[raw(Odds::Rarely)] = llvm::MDBuilder(module.getContext()).createBranchWeights(1, mostly);
  weights_[raw(Odds::Mostly)] = llvm::MDBuilder(module.getContext()).createBranchWeights(mostly, 1);
}

llvm::Function& Lowering::run() {
  auto* signature = llvm::FunctionType::get(word_, {word_, word_, word_, word_, int32_}, false);
  function_ = llvm::Function::Create(signature, llvm::Function::ExternalLinkage, "optimized", module_);
  function_->addFnAttr(llvm::Attribute::NoUnwind);
  function_->addFnAttr("no-builtins");
  function_->addFnAttr("frame-pointer", "all");
  static constexpr const char* names[] = {"callee", "this", "new.target", "arguments", "count"};
  for (llvm::Argument& parameter : function_->args()) parameter.setName(names[parameter.getArgNo()]);
  // A line table adds a third to LLVM's time. A large program's quick code is too lukewarm to be worth that.
  constexpr uint32_t compilations_of_a_small_program = 100;
  bool is_listed = options_.llvm || options_.assembly;
  if (options_.is_observed &&
      (is_listed || code_.effort == Effort::Thorough || code_.id <= compilations_of_a_small_program)) {
    llvm::DIBuilder debug(module_);
    llvm::DIFile* file = debug.createFile("sites", "");
    debug.createCompileUnit(llvm::dwarf::DW_LANG_C, file, "", true, "", 0, "", llvm::DICompileUnit::LineTablesOnly);
    subprogram_ =
        debug.createFunction(file, "optimized", "", file, 0, debug.createSubroutineType(debug.getOrCreateTypeArray({})),
                             0, llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
    function_->setSubprogram(subprogram_);
    module_.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
    debug.finalize();
  }
  builder_.SetInsertPoint(llvm::BasicBlock::Create(module_.getContext(), "entry", function_));
  survey();
  begin_function();
  builder_.CreateBr(blocks_[0]);
  for (const Block* block : graph_.blocks) lower(*block);
  // The quick back end keeps blocks in this order.
  for (llvm::BasicBlock* block : cold_blocks_) block->moveAfter(&function_->back());
  return *function_;
}

void Lowering::survey() {
  for (const Block* block : graph_.blocks) {
    blocks_.push_back(llvm::BasicBlock::Create(module_.getContext(), "b" + llvm::Twine(block->index), function_));
    for (const Node* phi : block->phis)
      values_[phi->id] = llvm::PHINode::Create(type_for(phi->rep), phi->inputs.size(), "", blocks_.back());
    for (const Node* node : block->nodes) {
      // The sampler knows whose time a helper takes only from the frame.
      bool calls_helper = node->op == Op::CallLeaf || node->op == Op::CallPure;
      code_.links_frame |= node->is_call() || (calls_helper && options_.is_observed);
      may_collect_ |= node->may_collect();
      if (node->op == Op::Argument) argument_count_ = std::max(argument_count_, node->argument_index() + 1);
    }
  }
}

llvm::AllocaInst* Lowering::reserve(llvm::AllocaInst*& buffer, size_t words) {
  if (!buffer)
    buffer =
        new llvm::AllocaInst(word_, 0, builder_.getInt32(1), llvm::Align(8), "", function_->getEntryBlock().begin());
  if (llvm::cast<llvm::ConstantInt>(buffer->getArraySize())->getZExtValue() < words)
    buffer->setOperand(0, builder_.getInt32(words));
  return buffer;
}

void Lowering::begin_function() {
  llvm::AllocaInst* frame = nullptr;
  if (may_collect_) frame_ = reserve(frame, sizeof(OptimizedFrame) / sizeof(Value));
  auto field = [this](size_t offset) { return builder_.CreateConstGEP1_64(byte_, frame_, offset); };
  // On the stack, where the collector finds it, the code's address keeps this machine code alive. It goes there
  // first, as even the call of the interpreter below returns into this code.
  if (may_collect_) builder_.CreateStore(address(&code_), field(offsetof(OptimizedFrame, code)), true);
  if (code_.links_frame && !code_.osr_loop) {
    Bits limit = load(word_, address(&vm_), offsetof(Vm, native_stack_limit));
    Bits interrupts = builder_.CreateLoad(int32_, pointer(address(&vm_), offsetof(Vm, interrupts)), true);
    Bits is_full = builder_.CreateICmpULT(builder_.CreatePtrToInt(frame_, word_), limit);
    llvm::BasicBlock* interpreted = create_block(Odds::Rarely);
    llvm::BasicBlock* rest = create_block();
    branch(builder_.CreateOr(is_full, builder_.CreateIsNotNull(interrupts)), interpreted, rest, Odds::Rarely);
    builder_.SetInsertPoint(interpreted);
    llvm::SmallVector<Bits, 5> parameters;
    for (llvm::Argument& parameter : function_->args()) parameters.push_back(&parameter);
    builder_.CreateRet(call(word_, enter_slowly, parameters));
    builder_.SetInsertPoint(rest);
  }
  Bits entries = pointer(address(&code_.entries));
  builder_.CreateStore(builder_.CreateAdd(builder_.CreateLoad(word_, entries), word(1)), entries);
  if (code_.links_frame) {
    Bits top = pointer(address(&vm_), offsetof(Vm, top_frame));
    builder_.CreateStore(builder_.CreateLoad(word_, top), frame_);
    builder_.CreateStore(word(raw(SiteId::None)), field(offsetof(OptimizedFrame, site)), true);
    builder_.CreateStore(frame_, top, true);
  }
  if (argument_count_ > 0) load_arguments();
}

void Lowering::load_arguments() {
  Bits given = function_->getArg(raw(Parameter::Arguments));
  Bits count = function_->getArg(raw(Parameter::ArgumentCount));
  Join join;
  leave_if(builder_.CreateICmpUGE(count, builder_.getInt32(argument_count_)), join, given, Odds::Mostly);
  llvm::AllocaInst* buffer = nullptr;
  Bits padded = builder_.CreatePtrToInt(reserve(buffer, argument_count_), word_);
  sparing_registers(
      call(builder_.getVoidTy(), pad_arguments, {padded, builder_.getInt32(argument_count_), given, count}));
  arguments_ = finish(join, padded);
}

void Lowering::return_value(Bits value) {
  if (code_.links_frame)
    builder_.CreateStore(builder_.CreateLoad(word_, frame_), pointer(address(&vm_), offsetof(Vm, top_frame)));
  builder_.CreateRet(value);
}

llvm::BasicBlock* Lowering::create_block(Odds odds) {
  auto* block = llvm::BasicBlock::Create(module_.getContext(), "", function_, builder_.GetInsertBlock()->getNextNode());
  if (odds == Odds::Rarely) cold_blocks_.push_back(block);
  return block;
}

void Lowering::branch(Bits condition, llvm::BasicBlock* if_true, llvm::BasicBlock* if_false, Odds odds) {
  builder_.CreateCondBr(condition, if_true, if_false, weights_[raw(odds)]);
}

void Lowering::leave_if(Bits condition, Join& join, Bits result, Odds odds) {
  if (!join.block) join.block = create_block();
  join.arms.emplace_back(result, builder_.GetInsertBlock());
  llvm::BasicBlock* rest = create_block(odds == Odds::Mostly ? Odds::Rarely : Odds::Even);
  branch(condition, join.block, rest, odds);
  builder_.SetInsertPoint(rest);
}

Lowering::Bits Lowering::finish(Join& join, Bits result) {
  if (!join.block) return result;
  join.arms.emplace_back(result, builder_.GetInsertBlock());
  builder_.CreateBr(join.block);
  builder_.SetInsertPoint(join.block);
  if (!result) return nullptr;
  llvm::PHINode* phi = builder_.CreatePHI(result->getType(), join.arms.size());
  for (auto [value, from] : join.arms) phi->addIncoming(value, from);
  return phi;
}

void Lowering::set_position(const Node& node) {
  if (!subprogram_) return;
  builder_.SetCurrentDebugLocation(llvm::DILocation::get(module_.getContext(), raw(node.site) + 1,
                                                         node.is_guarding() ? node.guard + 1 : 0, subprogram_));
}

void Lowering::lower(const Block& block) {
  builder_.SetInsertPoint(blocks_[block.index]);
  for (const Node* node : block.nodes) {
    set_position(*node);
    values_[node->id] = lower(*node);
  }
}

Lowering::Bits Lowering::lower(const Node& node) {
  switch (node.category()) {
    case Category::Floating: unreachable();
    case Category::Pinned:
      if (node.op == Op::Parameter) return function_->getArg(raw(node.parameter()));
      if (node.op == Op::Argument) return load(word_, arguments_, node.argument_index() * sizeof(Value));
      return get(node.input(0));
    case Category::Pure: return lower_pure(node);
    case Category::Checked: return lower_checked(node);
    case Category::Guard: return lower_guard(node);
    case Category::Reads:
    case Category::Fresh:
    case Category::Effect: return lower_memory(node);
    case Category::Terminator: lower_terminator(node); return nullptr;
  }
  unreachable();
}

void Lowering::lower_terminator(const Node& node) {
  const Block& block = *node.block;
  auto successor = [&](size_t index) { return blocks_[block.successors[index]->index]; };
  auto weight = [&](size_t index) {
    return static_cast<uint32_t>(std::clamp(block.successors[index]->frequency / (block.frequency + 1e-30), 0.0, 1.0) *
                                 10'000) +
           1;
  };
  llvm::MDBuilder metadata(module_.getContext());
  // Without weights, a choice in a counted loop becomes a select, which the vectorizer understands.
  bool has_weights =
      code_.effort == Effort::Thorough && !(block.loop && block.loop->is_counted() && &block != block.loop->header);
  if (node.op == Op::Goto) {
    const Block& next = *block.successors[0];
    size_t position = std::ranges::find(next.predecessors, &block) - next.predecessors.begin();
    for (const Node* phi : next.phis)
      llvm::cast<llvm::PHINode>(values_[phi->id])->addIncoming(get(phi->input(position)), builder_.GetInsertBlock());
    builder_.CreateBr(successor(0));
  } else if (node.op == Op::Branch) {
    builder_.CreateCondBr(get(node.input(0)), successor(0), successor(1),
                          has_weights ? metadata.createBranchWeights(weight(0), weight(1)) : nullptr);
  } else if (node.op == Op::Switch) {
    const SwitchCases& cases = node.cases();
    llvm::SwitchInst* choice =
        builder_.CreateSwitch(get(node.input(0)), successor(block.successors.size() - 1), cases.size());
    llvm::SmallVector<uint32_t> weights{weight(block.successors.size() - 1)};
    for (auto [value, index] : cases) {
      choice->addCase(builder_.getInt32(value), successor(index));
      weights.push_back(weight(index));
    }
    if (has_weights) choice->setMetadata(llvm::LLVMContext::MD_prof, metadata.createBranchWeights(weights));
  } else if (node.op == Op::Return) {
    return_value(get(node.input(0)));
  } else if (node.op == Op::Deoptimize) {
    builder_.CreateBr(exit_for(node));
  } else {
    builder_.CreateUnreachable();
  }
}

}  // namespace hunch::ir
