// optimizer/builder/bytecode_analysis.h: a function's loops, and which registers are live at each instruction.
#pragma once

#include <boost/dynamic_bitset.hpp>
#include <vector>

#include "frontend/bytecode/bytecodes.h"
#include "frontend/bytecode/function_code.h"

namespace hunch {

using RegisterSet = boost::dynamic_bitset<uint64_t>;

class BytecodeAnalysis {
 public:
  struct LoopRange {
    bool contains(BytecodeOffset offset) const { return header <= offset && offset <= end; }
    BytecodeOffset header;
    BytecodeOffset end;  // Its Loop instruction.
    RegisterSet assigned;
  };

  explicit BytecodeAnalysis(const FunctionCode& code);

  const RegisterSet& live_before(BytecodeOffset offset) const { return live_[index_of(offset)]; }
  // What is needed to finish the instruction once its call has returned, or to handle what that call throws.
  RegisterSet live_during(BytecodeOffset offset) const;
  const std::vector<LoopRange>& loops() const { return loops_; }  // Inner ones first.
  const LoopRange* loop_with_header(BytecodeOffset offset) const;
  const LoopRange* innermost_loop(BytecodeOffset offset) const;
  // Where the function goes on after each Suspend, by its point.
  const std::vector<BytecodeOffset>& resume_targets() const { return resume_targets_; }
  // Whether it is one of those that lead the interpreter from Restore to there. Optimized code jumps straight, so to
  // liveness such a switch only falls through.
  bool is_way_to_resume(const bytecode::Switch& op) const { return restore_ && op.value.id == restore_->point.id; }
  const bytecode::Restore& restore() const { return *restore_; }  // Of a function that can suspend.

 private:
  size_t index_of(BytecodeOffset offset) const;
  void compute_live_during(size_t index, RegisterSet& live) const;
  void find_loops();
  void find_suspensions();

  const FunctionCode& code_;
  std::vector<BytecodeOffset> offsets_;
  std::vector<RegisterSet> live_;
  std::vector<LoopRange> loops_;
  std::vector<BytecodeOffset> resume_targets_;
  const bytecode::Restore* restore_ = nullptr;
};

}  // namespace hunch
