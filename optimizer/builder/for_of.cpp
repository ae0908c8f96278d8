// `for-of` over a plain array, as a loop over its indices.
#include "interpreter/slow_paths.h"
#include "optimizer/builder/branches.h"
#include "optimizer/builder/elements.h"
#include "optimizer/builder/properties.h"

namespace hunch::ir {

static Node* is_plain_array(Emitter& out, Activation& frame, Node* value, const BranchSlot& slot) {
  // The general protocol is right for any value, so "no" is always a safe answer.
  if (!out.assumptions.may_assume(BreakReason::PrototypeChanged)) return out.boolean(false);
  Assumption* untouched = frame.realm().untouched_array_iteration();
  if (!untouched) return out.boolean(false);
  out.assumptions.assume(untouched);
  if (slot.outcomes[true] == 0) return out.boolean(false);
  ShapeIds plain = plain_array_shapes(frame.realm());
  if (slot.outcomes[false] == 0 && frame.caution() == 0) {
    guard_shapes(out, value, plain);
    return out.boolean(true);
  }
  // An array that is frozen, or has named properties, qualifies too.
  Label done;
  out.jump_unless(out.negate(has_shapes(out, value, plain)), done, 0.5, {out.boolean(true)});
  out.jump_unless(has_type(out, value, Type::Array), done, 0.2, {out.boolean(false)});
  Inputs operands = {out.address(&frame.realm()), out.tagged(value)};
  out.jump(done, {out.call_leaf(HELPER(slow::is_plain_array), operands, Type::Boolean)});
  return done.empty() ? out.boolean(false) : out.bind_value(done);
}

void build(Builder& builder, Activation& frame, const bytecode::JumpIfPlainArray& op) {
  branch(builder.out, frame, op, is_plain_array(builder.out, frame, frame.get(op.value), frame.feedback(op)));
}

void build(Builder& builder, Activation& frame, const bytecode::ArrayNext& op) {
  Emitter& out = builder.out;
  Node* array = guard_type(out, frame.get(op.array), Type::Array);
  Node* index = to_int32(out, frame.get(op.index));
  Node* length = out.load(array, field::array_length);
  // Only a sparse array can be too long for an int32.
  const Shapes* shapes = known_shapes(out, array);
  bool is_small = shapes && are_dense(out.vm, shapes->ids);
  if (!is_small && frame.may_bet())
    out.guard(out.emit(Op::LessEqual, {out.int32(0), length}), DeoptReason::Int32Overflow);
  Node* has_more = out.emit(is_small || frame.may_bet() ? Op::Less : Op::UnsignedLess, {index, length});
  jump_to_if(out, frame, out.negate(has_more), frame.target_of(op), 0.1);
  if (!out.is_reachable()) return;
  Node* next = out.check(Op::CheckedAdd, DeoptReason::Int32Overflow, {index, out.int32(1)});
  Node* element = build_keyed(builder, frame.feedback(op), array, index, nullptr);
  frame.set(op.index, next);
  frame.set(op.result, element);
}

}  // namespace hunch::ir
