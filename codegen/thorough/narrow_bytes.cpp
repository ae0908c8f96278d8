#include "codegen/thorough/narrow_bytes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

namespace hunch {
namespace {

using namespace llvm::PatternMatch;

// The low bits of a sum or product depend only on the low bits of its operands.
llvm::Value* low_half(llvm::Value* value, llvm::IRBuilder<>& out) {
  auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(value);
  bool is_arithmetic = match(value, m_Add(m_Value(), m_Value())) || match(value, m_Sub(m_Value(), m_Value())) ||
                       match(value, m_Mul(m_Value(), m_Value()));
  if (!is_arithmetic || !operation->hasOneUse() || operation->getParent() != out.GetInsertBlock())
    return out.CreateTrunc(value, out.getInt16Ty());
  llvm::Value* left = low_half(operation->getOperand(0), out);
  llvm::Value* right = low_half(operation->getOperand(1), out);
  return out.CreateBinOp(operation->getOpcode(), left, right);
}

}  // namespace

llvm::PreservedAnalyses NarrowBytes::run(llvm::Function& function, llvm::FunctionAnalysisManager&) {
  constexpr uint64_t longest_shift = 8;
  for (llvm::Instruction& byte : llvm::instructions(function)) {
    llvm::Value* wide = nullptr;
    uint64_t shift = 0;
    bool is_shifted = match(&byte, m_Trunc(m_OneUse(m_Shr(m_Value(wide), m_ConstantInt(shift)))));
    if (!is_shifted || !byte.getType()->isIntegerTy(8) || !wide->getType()->isIntegerTy(32)) continue;
    if (shift > longest_shift) continue;
    llvm::IRBuilder<> out(&byte);
    llvm::Value* shifted = out.CreateLShr(low_half(wide, out), shift);
    byte.replaceAllUsesWith(out.CreateTrunc(shifted, byte.getType()));
  }
  return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
}

}  // namespace hunch
