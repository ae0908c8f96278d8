// optimizer/builder/branches.h: jumps to later instructions, which wait at a label until the walk gets there.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

void jump_to(Emitter& out, Activation& frame, BytecodeOffset target);
// Goes on where `condition` is false.
void jump_to_if(Emitter& out, Activation& frame, Node* condition, BytecodeOffset target, double probability);
void branch_on(Emitter& out, Activation& frame, Node* condition, When when, BytecodeOffset target,
               const BranchSlot& slot);

template <class Instruction>
void branch(Emitter& out, Activation& frame, const Instruction& op, Node* condition) {
  branch_on(out, frame, condition, op.when, frame.target_of(op), frame.feedback(op));
}

// Leaves the function on top: for the code's caller, or for the function into which it is inlined.
void return_value(Emitter& out, Activation& frame, Node* value);

}  // namespace hunch::ir
