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

 private:
  size_t index_of(BytecodeOffset offset) const;
  void compute_live_during(size_t index, RegisterSet& live) const;
  void find_loops();

  const FunctionCode& code_;
  std::vector<BytecodeOffset> offsets_;
  std::vector<RegisterSet> live_;
  std::vector<LoopRange> loops_;
};

}  // namespace hunch
