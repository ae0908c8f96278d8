// optimizer/builder/arithmetic.h: the general path of an operator, which also updates its slot.
#pragma once

#include "interpreter/slow_paths.h"
#include "optimizer/builder/builder.h"

namespace hunch::ir {

Node* call_operator(Emitter& out, Activation& frame, BinaryOperator general, Node* left, Node* right,
                    ArithmeticSlot& slot);
Node* call_operator(Emitter& out, Activation& frame, UnaryOperator general, Node* value, ArithmeticSlot& slot,
                    Type result = Type::Value);
// Of two Float64s.
Node* power(Emitter& out, Node* base, Node* exponent);

}  // namespace hunch::ir
