#include "optimizer/builder/loops.h"

#include "optimizer/builder/branches.h"
#include "optimizer/optimizer.h"

namespace hunch {

std::vector<BytecodeOffset> loops_around(FeedbackVector& vector, BytecodeOffset offset) {
  std::vector<BytecodeOffset> ends;
  for (const BytecodeAnalysis::LoopRange& loop : ir::analysis_of(vector).loops()) {
    if (loop.contains(offset)) ends.push_back(loop.end);
  }
  return ends;
}

}  // namespace hunch

namespace hunch::ir {

// A call that went on in OSR code has most of its iterations missing from the count.
static double iterations_per_call(FeedbackVector& vector, const BytecodeAnalysis::LoopRange& loop) {
  const LoopSlot& slot = vector[reinterpret_cast<const bytecode::Loop*>(vector.bytecode + raw(loop.end))->slot];
  double counted_calls = vector.call_count - static_cast<double>(FunctionHistory::of(vector).osr_entries());
  return static_cast<double>(slot.iterations) / std::max(1.0, counted_calls);
}

void count_hotness(Emitter& out, Cost cost) {
  if (out.graph.code.effort == Effort::Quick) out.check(Op::CountHotness, DeoptReason::Superseded, {}, cost);
}

void begin_loop(Emitter& out, Activation& frame, const BytecodeAnalysis::LoopRange& loop) {
  frame.registers = frame.live_registers(loop.header);
  out.note_side_effect(region::all);  // What the loop writes is not known yet.
  Node* enter = out.graph.create(Op::Goto, {});
  enter->state = frame.state_before_instruction();
  double frequency = out.block()->frequency + frame.frequency * iterations_per_call(frame.vector, loop);
  out.resume(std::move(out.fork(enter, {&frequency, 1}).front()));

  Values phis(frame.registers.size());
  for (size_t id = 0; id < phis.size(); id++) {
    if (!loop.assigned[id] || !frame.registers[id]) continue;
    phis[id] = out.graph.add_phi(out.block(), Rep::Tagged, frame.site());
    phis[id]->inputs.push_back(out.tagged(frame.registers[id]));
    frame.registers[id] = phis[id];
  }
  frame.open_loops[loop.header] = {out.block(), std::move(phis)};
  out.emit(Op::PollInterrupt, {});
  out.start_checkpoint();
  count_hotness(out, Cost(raw(loop.end) - raw(loop.header)));
}

void build(Builder& builder, Activation& frame, const bytecode::Loop& op) {
  Emitter& out = builder.out;
  auto open = frame.open_loops.find(frame.target_of(op));
  if (open == frame.open_loops.end()) return jump_to(out, frame, frame.target_of(op));
  auto& [header, phis] = open->second;
  for (size_t id = 0; id < phis.size(); id++) {
    if (phis[id]) phis[id]->inputs.push_back(frame.registers[id] ? out.tagged(frame.registers[id]) : out.undefined());
  }
  Node* back_edge = out.graph.create(Op::Goto, {});
  back_edge->may_hoist = frame.may_hoist();
  out.go_to(header, back_edge);
  frame.open_loops.erase(open);
}

}  // namespace hunch::ir
