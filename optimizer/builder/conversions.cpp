// The language's conversions. Each bets that the value needs none, or only a simple one.
#include "runtime/operations/conversions.h"

#include "optimizer/builder/arithmetic.h"
#include "optimizer/builder/cold_code.h"
#include "optimizer/builder/strings.h"

namespace hunch::ir {
namespace {

// For a conversion that leaves a number as it is.
Node* convert_to_number(Emitter& out, Activation& frame, Node* value, ArithmeticSlot& slot, UnaryOperator general) {
  if (value->rep == Rep::Int32 || value->rep == Rep::Float64) return value;
  if (leave_out_if(out, frame, slot.left.is_empty())) return value;
  Expected types = expect(out, frame, value, slot.left);
  if (types.is(Seen::int32)) return to_int32(out, value);
  if (types.is_within(Seen::number_or_oddball)) return number_operand(out, value, types);
  return call_operator(out, frame, general, value, slot);
}

Node* convert_to_string(Emitter& out, Activation& frame, Node* value, ArithmeticSlot& slot) {
  if (leave_out_if(out, frame, slot.left.is_empty())) return value;
  Expected types = expect(out, frame, value, slot.left);
  if (is_printable(types)) return string_operand(out, value, types);
  return call_operator(out, frame, slow::to_string, value, slot, Type::String);
}

Node* convert_to_key(Emitter& out, Activation& frame, Node* value, ArithmeticSlot& slot) {
  Expected types = expect(out, frame, value, slot.left);
  if (types.is(Seen::int32)) return to_int32(out, value);
  if (types.has(Seen::object)) return call_operator(out, frame, slow::to_key, value, slot);
  out.guard(out.negate(has_type(out, value, Type::Object)), DeoptReason::UnexpectedType, value);
  return value;
}

Node* convert_receiver(Emitter& out, Activation& frame, Node* value, ArithmeticSlot& slot) {
  Expected types = expect(out, frame, value, slot.left);
  if (types.is(Seen::object)) return guard_type(out, value, Type::Object);
  if (types.is(Seen::nullish)) {
    guard_type(out, value, Type::Nullish);
    return out.cell(frame.realm().global);
  }
  Label done;
  out.jump_unless(out.negate(has_type(out, value, Type::Object)), done, 0.5, {value});
  out.jump(done, {call_operator(out, frame, slow::coerce_this, value, slot, Type::Object)});
  return out.bind_value(done);
}

}  // namespace

void build(Builder& builder, Activation& frame, const bytecode::ToNumber& op) {
  frame.set(op.result, convert_to_number(builder.out, frame, frame.get(op.value), frame.feedback(op), slow::to_number));
}

void build(Builder& builder, Activation& frame, const bytecode::ToNumeric& op) {
  frame.set(op.result, convert_to_number(builder.out, frame, frame.get(op.value), frame.feedback(op), to_numeric));
}

void build(Builder& builder, Activation& frame, const bytecode::ToString& op) {
  frame.set(op.result, convert_to_string(builder.out, frame, frame.get(op.value), frame.feedback(op)));
}

void build(Builder& builder, Activation& frame, const bytecode::ToKey& op) {
  frame.set(op.result, convert_to_key(builder.out, frame, frame.get(op.value), frame.feedback(op)));
}

void build(Builder& builder, Activation& frame, const bytecode::CoerceThis& op) {
  frame.set(op.result, convert_receiver(builder.out, frame, frame.get(op.value), frame.feedback(op)));
}

}  // namespace hunch::ir
