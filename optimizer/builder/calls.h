// optimizer/builder/calls.h: calls: finding out the target, from the graph or from feedback behind a guard.
#pragma once

#include "optimizer/builder/arguments.h"

namespace hunch::ir {

// Without a slot, `callee` is a constant closure or native function.
Node* build_call(Builder& builder, Node* callee, CallArguments arguments, CallSlot* slot);
// Places no bet.
Node* call_unknown(Emitter& out, const Activation& frame, Node* callee, const CallArguments& arguments, CallSlot& slot);

}  // namespace hunch::ir
