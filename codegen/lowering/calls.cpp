// Calls, and the polls that may make one.
#include "codegen/lowering/lowering.h"

namespace hunch::ir {
namespace {

[[clang::preserve_most]] bool report_hot_code(OptimizedCode& code) {
  return DeoptClient::of(code.vm()).quick_code_is_hot(code);
}

// No script can catch this, so no frame needs to be rebuilt.
Completion<Value> terminate(Vm& vm) {
  TRY(vm.handle_interrupts());
  unreachable();
}

}  // namespace

llvm::CallInst* Lowering::call(llvm::Type* result, Bits target, llvm::ArrayRef<Bits> arguments) {
  llvm::SmallVector<llvm::Type*, 6> types;
  for (Bits argument : arguments) types.push_back(argument->getType());
  return builder_.CreateCall(llvm::FunctionType::get(result, types, false), pointer(target), arguments);
}

// The quick back end is fast only for the C convention, which is compatible.
Lowering::Bits Lowering::sparing_registers(llvm::CallInst* call) const {
  if (code_.effort == Effort::Thorough) call->setCallingConv(llvm::CallingConv::PreserveMost);
  return call;
}

Lowering::Bits Lowering::lower_value_list(const Node& node) {
  llvm::AllocaInst* list = reserve(lists_[raw(node.list_buffer())], node.inputs.size());
  for (size_t i = 0; i < node.inputs.size(); i++) {
    Bits value = get(node.input(i));
    builder_.CreateStore(value, i == 0 ? list : builder_.CreateConstGEP1_64(word_, list, i));
  }
  return builder_.CreatePtrToInt(list, word_);
}

Lowering::Bits Lowering::result_of_construct(Bits returned, Bits receiver) {
  Join join;
  leave_if(equals(returned, Value::undefined_bits), join, receiver, Odds::Mostly);
  leave_if(equals(returned, Value::exception_bits), join, returned);
  return finish(join, builder_.CreateSelect(has_type(returned, Type::Object, Type::Value), returned, receiver));
}

Lowering::Bits Lowering::lower_call(const Node& node) {
  bool has_entry = node.op == Op::CallEntry || node.op == Op::ConstructEntry;
  llvm::SmallVector<Bits, 6> arguments;
  for (Node* input : std::span(node.inputs).subspan(has_entry ? 1 : 0)) arguments.push_back(get(input));
  auto field = [this](size_t offset) { return builder_.CreateConstGEP1_64(byte_, frame_, offset); };
  if (node.is_call() || (options_.is_observed && code_.links_frame))
    builder_.CreateStore(builder_.getInt32(raw(node.site)), field(offsetof(OptimizedFrame, site)));
  Bits target = has_entry ? get(node.input(0)) : word(node.helper().address);
  llvm::CallInst* returned = call(type_for(node.rep), target, arguments);
  if (node.op == Op::Assert) return sparing_registers(returned);
  if (!node.is_call()) return returned;
  Bits result = returned;
  if (node.op == Op::ConstructEntry) result = result_of_construct(returned, arguments[raw(Parameter::Receiver)]);
  Bits is_invalidated =
      builder_.CreateIsNotNull(builder_.CreateLoad(int32_, field(offsetof(OptimizedFrame, is_invalidated))));
  exit_after_call_if(builder_.CreateOr(equals(result, Value::exception_bits), is_invalidated), node, result);
  return result;
}

void Lowering::lower_count_hotness(const Node& node) {
  Bits budget = pointer(address(&code_.budget));
  Bits rest = builder_.CreateSub(builder_.CreateLoad(int32_, budget), builder_.getInt32(raw(node.cost())));
  builder_.CreateStore(rest, budget);
  Join join;
  leave_if(builder_.CreateICmpSGE(rest, builder_.getInt32(0)), join, nullptr, Odds::Mostly);
  exit_if(sparing_registers(call(builder_.getInt1Ty(), report_hot_code, {address(&code_)})), node);
  finish(join, nullptr);
}

// Interrupt::Service can wait: a loop that needs new code calls something that polls for it.
void Lowering::lower_poll() {
  Bits interrupts = builder_.CreateLoad(int32_, pointer(address(&vm_), offsetof(Vm, interrupts)), true);
  llvm::BasicBlock* stop = create_block(Odds::Rarely);
  llvm::BasicBlock* rest = create_block();
  branch(builder_.CreateICmpUGT(interrupts, builder_.getInt32(raw(Interrupt::Service))), stop, rest, Odds::Rarely);
  builder_.SetInsertPoint(stop);
  return_value(call(word_, terminate, {address(&vm_)}));
  builder_.SetInsertPoint(rest);
}

}  // namespace hunch::ir
