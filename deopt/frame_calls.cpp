#include "deopt/frame_calls.h"

#include "deopt/optimized_code.h"
#include "frontend/bytecode/function_code.h"
#include "interpreter/frame.h"

namespace hunch {

std::vector<FrameCall> walk_calls(Vm& vm, size_t limit) {
  std::vector<FrameCall> calls;
  for (Frame* frame = vm.top_frame; frame && calls.size() < limit; frame = frame->caller) {
    if (frame->is_interpreted()) {
      auto& registers = static_cast<InterpreterFrame&>(*frame);
      if (registers.vector().function.outline().source->is_builtin()) continue;
      calls.push_back({registers[fixed_register::callee], registers[fixed_register::receiver],
                       registers[fixed_register::new_target]});
      continue;
    }
    auto& optimized = *reinterpret_cast<OptimizedFrame*>(frame);
    for (const StackFrame& inlined : optimized.code->frames_at(optimized.site)) {
      if (calls.size() < limit && !inlined.function->outline().source->is_builtin()) calls.emplace_back();
    }
  }
  return calls;
}

}  // namespace hunch
