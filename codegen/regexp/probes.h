// codegen/regexp/probes.h: tests a pattern's prefix at many starts at once, in vectors.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "runtime/regexp/program.h"

namespace hunch::regexp {

// What one unit of the prefix may be.
struct Probe {
  uint32_t offset;
  std::vector<CharacterRange> ranges;
  uint32_t latin1_count;  // Of the units that pass.
  bool ignores_case_bit;  // Then that bit is set in a unit before it is compared with the ranges.
};

std::vector<CharacterRange> latin1_ranges(const std::function<bool(char32_t)>& contains);

// Those that are cheap to test, with the strictest first. Empty if they would let too many starts pass.
std::vector<Probe> choose_probes(const SearchPlan& plan, bool is_wide);

// An i32 whose bit n says that the probes pass for the start n units after the address `window`.
llvm::Value* emit_probes(llvm::IRBuilder<>& out, std::span<const Probe> probes, llvm::FixedVectorType* units_type,
                         llvm::Value* window);

}  // namespace hunch::regexp
