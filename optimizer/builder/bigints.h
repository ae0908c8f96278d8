// optimizer/builder/bigints.h: BigInt arithmetic, in registers where only the low 64 bits of a result are wanted.
//
// On short operands an operator cannot throw, so it is a pure call, which goes if nothing uses it. `BigInt.asUintN` and
// a mask look through such calls, and work out the low bits from those of the operands.
#pragma once

#include "optimizer/builder/arguments.h"
#include "runtime/operations/operators.h"

namespace hunch::ir {

Node* build_bigint_operator(Emitter& out, Activation& frame, BinaryOperator general, Node* left, Node* right,
                            const ArithmeticSlot& slot);
// `BigInt`, `BigInt.asIntN` or `BigInt.asUintN`. Null if it cannot do better than a call.
Node* try_bigint_function(Emitter& out, const Activation& frame, KnownFunction known, const Values& arguments);

}  // namespace hunch::ir
