// Exits in LLVM IR. Each is one block, shared by all that leave through it, which hands over its live values.
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

#include "codegen/target.h"
#include "codegen/thorough/register_exits.h"
#include "codegen/thorough/translator.h"

namespace hunch::lowered {

Translator::Bits Translator::as_word(Bits value) {
  return value->getType() == double_ ? builder_.CreateBitCast(value, word_) : builder_.CreateZExt(value, word_);
}

void Translator::leave_by_patchpoint(ExitId exit, const SharedExit& shared) {
  auto address = [this](const void* pointer) { return builder_.getInt64(reinterpret_cast<uintptr_t>(pointer)); };
  llvm::SmallVector<Bits, 16> operands{
      builder_.getInt64(raw(exit)),
      builder_.getInt32(target::patchpoint_size()),
      builder_.CreateIntToPtr(address(target::register_exit_trampoline()), builder_.getPtrTy()),
      builder_.getInt32(1),
      address(translation_.register_exits),
      shared.first,
      shared.second};
  for (Id value : code_.values_of(exit))
    operands.push_back(code_[value].kind == Kind::Bool ? builder_.CreateZExt(get(value), int32_) : get(value));
  builder_.CreateRet(builder_.CreateIntrinsic(llvm::Intrinsic::experimental_patchpoint, {word_}, operands));
}

void Translator::leave_by_buffer(ExitId exit, const SharedExit& shared) {
  llvm::SmallVector<Bits, 16> live{shared.first, shared.second};
  for (Id value : code_.values_of(exit)) live.push_back(get(value));
  // The addresses are in InstCombine's own form. For each that it rewrote, it would go through all the buffer's uses.
  for (size_t i = 0; i < live.size(); i++) {
    Bits offset = builder_.getInt64(i * sizeof(Value));
    builder_.CreateStore(as_word(live[i]), i == 0 ? exit_buffer_ : builder_.CreateInBoundsPtrAdd(exit_buffer_, offset));
  }
  auto* signature = llvm::FunctionType::get(word_, {word_, int32_, builder_.getPtrTy()}, false);
  Bits target =
      builder_.CreateIntToPtr(builder_.getInt64(reinterpret_cast<uintptr_t>(&take_exit)), builder_.getPtrTy());
  Bits code = builder_.getInt64(reinterpret_cast<uintptr_t>(&translation_.code));
  builder_.CreateRet(builder_.CreateCall(signature, target, {code, builder_.getInt32(raw(exit)), exit_buffer_}));
}

// The caller has to end the current block with a jump to the result.
llvm::BasicBlock* Translator::exit_for(const Instruction& instruction) {
  SharedExit& shared = exits_[raw(instruction.exit)];
  bool follows_call = code_.exits[raw(instruction.exit)].follows_call;
  if (!shared.block) {
    shared.block = create_block("exit");
    llvm::IRBuilder<>::InsertPointGuard restore(builder_);
    builder_.SetInsertPoint(shared.block);
    if (subprogram_) builder_.SetCurrentDebugLocation(llvm::DILocation::get(module_.getContext(), 0, 0, subprogram_));
    shared.first = follows_call ? builder_.CreatePHI(word_, 2, "result") : builder_.CreatePHI(int32_, 2, "guard");
    shared.second = builder_.CreatePHI(word_, 2, "tested");
    if (translation_.register_exits) {
      leave_by_patchpoint(instruction.exit, shared);
    } else {
      leave_by_buffer(instruction.exit, shared);
    }
  }
  Bits nothing = builder_.getInt64(0);
  Bits reported = instruction.reports_value ? as_word(get(code_.inputs_of(instruction).back())) : nothing;
  shared.first->addIncoming(follows_call ? reported : builder_.getInt32(instruction.guard.value()),
                            builder_.GetInsertBlock());
  shared.second->addIncoming(follows_call ? nothing : reported, builder_.GetInsertBlock());
  return shared.block;
}

void Translator::leave_if(Bits condition, const Instruction& instruction) {
  llvm::BasicBlock* exit = exit_for(instruction);
  llvm::BasicBlock* rest = create_block();
  builder_.CreateCondBr(condition, exit, rest, weights(0));
  builder_.SetInsertPoint(rest);
}

Translator::Bits Translator::checked(const Instruction& instruction) {
  llvm::Intrinsic::ID operation = llvm::Intrinsic::smul_with_overflow;
  if (instruction.op == Op::CheckedAdd) operation = llvm::Intrinsic::sadd_with_overflow;
  if (instruction.op == Op::CheckedSubtract) operation = llvm::Intrinsic::ssub_with_overflow;
  Bits both = builder_.CreateBinaryIntrinsic(operation, input(instruction, 0), input(instruction, 1));
  Bits result = builder_.CreateExtractValue(both, 0);
  leave_if(builder_.CreateExtractValue(both, 1), instruction);
  return result;
}

}  // namespace hunch::lowered
