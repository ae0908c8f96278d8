// codegen/thorough/translator.h: the state of one translation to LLVM IR. Every value is an integer or a double.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "codegen/thorough/translate.h"

namespace hunch::lowered {

class Translator {
 public:
  Translator(const Translation& translation, llvm::Module& module);
  llvm::Function& run();

 private:
  using Bits = llvm::Value*;
  struct SharedExit {
    llvm::BasicBlock* block = nullptr;
    llvm::PHINode* first = nullptr;   // The guard, or the call's result.
    llvm::PHINode* second = nullptr;  // What the guard tested.
  };

  // translate.cpp: the function and its control flow.
  void begin_function();
  Bits translate(const Instruction& instruction, Id id);
  llvm::BasicBlock* block_for(Label label, std::span<const Id> values);
  llvm::BasicBlock* create_block(const char* name = "");
  llvm::MDNode* weights(double probability);
  void jump_if(const Instruction& instruction);
  void jump_by(const Instruction& instruction);

  // operations.cpp
  llvm::Type* type_for(Kind kind);
  llvm::Type* type_for(Width width);
  Bits input(const Instruction& instruction, size_t index);
  Bits get(Id value);
  Bits compare(const Instruction& instruction);
  Bits compute(const Instruction& instruction);
  Bits pointer(const Instruction& access, std::span<const Id> base_and_index);
  Bits load(const Instruction& instruction);
  void store(const Instruction& instruction);
  Bits call(const Instruction& instruction);

  // exits.cpp
  llvm::BasicBlock* exit_for(const Instruction& instruction);
  void leave_if(Bits condition, const Instruction& instruction);
  Bits checked(const Instruction& instruction);
  Bits as_word(Bits value);
  void leave_by_patchpoint(ExitId exit, const SharedExit& shared);
  void leave_by_buffer(ExitId exit, const SharedExit& shared);

  const Code& code_;
  const Translation& translation_;
  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  llvm::IntegerType* const int32_ = builder_.getInt32Ty();
  llvm::IntegerType* const word_ = builder_.getInt64Ty();
  llvm::Type* const double_ = builder_.getDoubleTy();
  llvm::Function* function_ = nullptr;
  llvm::DISubprogram* subprogram_ = nullptr;

  std::vector<Bits> values_;
  std::vector<llvm::BasicBlock*> blocks_;  // By label.
  std::vector<llvm::AllocaInst*> buffers_;
  std::vector<SharedExit> exits_;
  llvm::AllocaInst* exit_buffer_ = nullptr;
};

}  // namespace hunch::lowered
