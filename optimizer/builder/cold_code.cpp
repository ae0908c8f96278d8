#include "optimizer/builder/cold_code.h"

#include "optimizer/builder/slot_summary.h"

namespace hunch::ir {

static bool may_leave_out(const Graph& graph) {
  return FunctionHistory::of(graph.code.vector).may_leave_out_cold_paths();
}

static bool is_past_entered_loop(const Graph& graph, const Activation& frame) {
  if (!graph.code.osr_loop || frame.caller) return false;
  return std::ranges::none_of(frame.analysis.loops(), [&](const auto& loop) {
    return loop.contains(*graph.code.osr_loop) && loop.contains(frame.offset());
  });
}

bool leave_out_if(Emitter& out, const Activation& frame, bool has_never_run) {
  if (!has_never_run) return false;
  bool is_past_loop = is_past_entered_loop(out.graph, frame);
  if (!is_past_loop && !may_leave_out(out.graph)) return false;
  out.deoptimize(is_past_loop ? DeoptReason::LoopFinished : DeoptReason::NeverExecuted);
  return true;
}

bool leads_to_exit(const Graph& graph, const Activation& frame, BytecodeOffset offset) {
  constexpr int most_instructions = 16;
  if (!may_leave_out(graph)) return false;
  for (int i = 0; i < most_instructions; i++) {
    if (std::optional<SlotSummary> slot = summarize_slot(frame.vector, offset)) return !slot->has_run;
    const uint8_t* pc = frame.code.at(offset);
    Opcode opcode = opcode_at(pc);
    if (opcode == Opcode::Return || opcode == Opcode::Suspend) return false;
    if (opcode == Opcode::Throw || opcode == Opcode::CallRuntime) return true;
    bool jumps = opcode == Opcode::Jump;
    offset = frame.code.offset_of(jumps ? pc + raw(reinterpret_cast<const bytecode::Jump*>(pc)->target)
                                        : pc + instruction_size(pc));
  }
  return false;
}

}  // namespace hunch::ir
