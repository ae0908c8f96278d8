// optimizer/builder/guards.h: tests and guards of a value's type and shape, left out where the answer is known.
// A guard gives the refined value, and that is what the accesses that it protects have to take.
#pragma once

#include "optimizer/builder/state/emitter.h"

namespace hunch::ir {

Node* has_type(Emitter& out, Node* value, Type type);
Node* has_shapes(Emitter& out, Node* value, const ShapeIds& shapes);
// Compares bits, so one of them must be no number.
Node* is_same(Emitter& out, Node* left, Node* right);
// Of a call's result that is a boolean.
Node* is_true(Emitter& out, Node* result);

// Both may give null.
const Shapes* known_shapes(Emitter& out, Node* value);
const Shapes* likely_shapes(Emitter& out, Node* value);  // It had one of these, and may have left it since.

Node* guard_type(Emitter& out, Node* value, Type type, DeoptReason reason = DeoptReason::UnexpectedType);
// A register may hold the hole or a part of the engine, which a helper that may be hoisted must not be given.
inline Node* guard_is_value(Emitter& out, Node* value) { return guard_type(out, value, Type::Value); }
Node* guard_not_hole(Emitter& out, Node* value, DeoptReason reason);
Node* guard_shapes(Emitter& out, Node* value, const ShapeIds& shapes,
                   DeoptReason reason = DeoptReason::UnexpectedShape);
// Gives the constant.
Node* guard_value(Emitter& out, Node* value, const Cell* expected, DeoptReason reason);
Node* guard_bounds(Emitter& out, Node* index, Node* length);
// The same without an exit: goes on with the index where it is in bounds.
Node* jump_unless_in_bounds(Emitter& out, Node* index, Node* length, Label& label, double probability,
                            Values values = {});

Node* to_int32(Emitter& out, Node* value, DeoptReason reason = DeoptReason::NotInt32);
Node* to_float64(Emitter& out, Node* value, DeoptReason reason = DeoptReason::NotNumber);
Node* to_float64(Emitter& out, Node* value, Oddballs oddballs, DeoptReason reason = DeoptReason::NotNumber);

}  // namespace hunch::ir
