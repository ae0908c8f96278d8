#include "optimizer/builder/branches.h"

#include "optimizer/builder/cold_code.h"

namespace hunch::ir {

void jump_to(Emitter& out, Activation& frame, BytecodeOffset target) {
  if (out.is_reachable()) out.jump(frame.labels[target], frame.live_registers(target));
}

void jump_to_if(Emitter& out, Activation& frame, Node* condition, BytecodeOffset target, double probability) {
  Path otherwise = out.split(condition, probability);
  jump_to(out, frame, target);
  out.resume(std::move(otherwise));
}

// A way that was never taken, and that would soon exit, becomes a guard. Gives what is left of the condition.
static Node* guard_cold_way(Emitter& out, Activation& frame, Node* condition, bool outcome, BytecodeOffset destination,
                            const BranchSlot& slot) {
  if (condition->is_constant() || slot.outcomes[outcome] != 0 || slot.outcomes[!outcome] == 0) return condition;
  // After a call, the checkpoint would repeat it.
  Node* compared = condition->op == Op::Equal ? origin(condition->input(0)) : nullptr;
  if (compared && compared->is_call() && compared->site == frame.site()) return condition;
  // A loop's exit stays a branch, so that the loop can be counted.
  const BytecodeAnalysis::LoopRange* loop = frame.analysis.innermost_loop(frame.offset());
  if ((loop && !loop->contains(destination)) || !leads_to_exit(out.graph, frame, destination)) return condition;
  out.guard(outcome ? out.negate(condition) : condition, DeoptReason::NeverExecuted);
  return out.boolean(!outcome);
}

void branch_on(Emitter& out, Activation& frame, Node* condition, When when, BytecodeOffset target,
               const BranchSlot& slot) {
  if (!out.is_reachable()) return;
  BytecodeOffset next = frame.next_offset();
  condition = guard_cold_way(out, frame, condition, false, when == When::True ? next : target, slot);
  condition = guard_cold_way(out, frame, condition, true, when == When::True ? target : next, slot);
  // Even a loop that has not ended yet will.
  const BytecodeAnalysis::LoopRange* loop = frame.analysis.innermost_loop(frame.offset());
  double prior = loop && loop->contains(target) != loop->contains(next) ? 1 : 0.1;
  double runs = static_cast<double>(slot.outcomes[false]) + slot.outcomes[true];
  double probability = (slot.outcomes[true] + prior) / (runs + 2 * prior);
  if (when == When::True) return jump_to_if(out, frame, condition, target, probability);
  Path if_false = out.split(condition, probability);
  Path if_true = out.set_aside();
  out.resume(std::move(if_false));
  jump_to(out, frame, target);
  out.resume(std::move(if_true));
}

void build(Builder& builder, Activation& frame, const bytecode::Jump& op) {
  jump_to(builder.out, frame, frame.target_of(op));
}

void return_value(Emitter& out, Activation& frame, Node* value) {
  if (!frame.caller) return out.terminate(Op::Return, {out.graph.tagged(value)});
  if (frame.constructs)
    value = out.emit(Op::Select, {has_type(out, value, Type::Object), out.tagged(value), frame.receiver});
  out.jump(frame.returns, {value});
}

void build(Builder& builder, Activation& frame, const bytecode::Return& op) {
  return_value(builder.out, frame, frame.get(op.value));
}

void build(Builder& builder, Activation& frame, const bytecode::Throw& op) {
  builder.out.throw_value(frame.get(op.value));
}

}  // namespace hunch::ir
