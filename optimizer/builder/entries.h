// optimizer/builder/entries.h: the registers with which a function starts.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

void set_fixed_registers(Emitter& out, Activation& frame, Node* callee, Node* receiver, Node* new_target);

}  // namespace hunch::ir
