// optimizer/builder/several_targets.h: a call that goes to several functions, as a chain of tests with a call in each
// arm. No arm is a bet.
#pragma once

#include "optimizer/builder/arguments.h"

namespace hunch::ir {

// For a callee that is a merge of constants, as after a dispatch on the receiver's shape. Otherwise gives null.
Node* try_call_merged_targets(Builder& builder, Node* callee, const CallArguments& arguments);
// Inlines the bodies that the slot has seen most, if any, and ends with the general call.
Node* call_sampled_targets(Builder& builder, Node* callee, const CallArguments& arguments, CallSlot& slot);

}  // namespace hunch::ir
