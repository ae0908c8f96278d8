// Arithmetic: on int32 where the feedback has only that, on float64 for other numbers, and otherwise by a call.
#include "optimizer/builder/builder.h"
#include "optimizer/builder/helpers.h"
#include "runtime/number_text.h"
#include "runtime/operations/conversions.h"

namespace hunch::ir {

struct Builder::Arithmetic {
  std::optional<Op> on_int32;
  std::optional<Op> on_float64;
  double (*helper)(double, double);  // Where there is no such operation.
  BinaryOperator general;
};

// What to bet on for one operand: what is known of it, or failing that what the slot has seen. All bits for no bet.
uint8_t Builder::types_to_expect(Node* value, Seen seen) {
  static constexpr std::pair<Type, uint8_t> bits[] = {{Type::Int32, Seen::int32},     {Type::Double, Seen::float64},
                                                      {Type::Boolean, Seen::boolean}, {Type::Nullish, Seen::nullish},
                                                      {Type::String, Seen::string},   {Type::Symbol, Seen::symbol},
                                                      {Type::BigInt, Seen::bigint},   {Type::Object, Seen::object}};
  uint8_t possible = 0;
  for (auto [type, bit] : bits) possible |= may_be(type_of(value), type) ? bit : 0;
  if (seen.has(Seen::float64) || (caution() > 0 && seen.has(Seen::int32))) seen.bits |= Seen::number;
  return may_bet() && seen.has(possible) ? seen.bits & possible : possible;
}

Node* Builder::number_operand(Node* value, uint8_t expected) {
  if (expected == Seen::int32 && unboxed(value)->rep != Rep::Float64) value = to_int32(value);
  return to_float64(value, DeoptReason::NotNumber, !only(expected, Seen::number));
}

Node* Builder::truncate(Node* value, uint8_t expected) {
  return emit(Op::Truncate, Rep::Int32, {number_operand(value, expected)});
}

Node* Builder::call_operator(BinaryOperator general, Node* left, Node* right, ArithmeticSlot& slot) {
  return call(HELPER(slow::binary), {vector_address(), address(&slot), address(reinterpret_cast<void*>(general)),
                                     tagged(left), tagged(right)});
}

Node* Builder::call_operator(UnaryOperator general, Node* value, ArithmeticSlot& slot) {
  return call(HELPER(slow::unary),
              {vector_address(), address(&slot), address(reinterpret_cast<void*>(general)), tagged(value)});
}

// It stays a call, which can throw. But it runs no JavaScript, so what is known of the heap stays known.
Node* Builder::call_bigint_operator(BinaryOperator general, Node* left, Node* right) {
  guard_type(left, Type::BigInt);
  guard_type(right, Type::BigInt);
  Node* result = call({general, "bigint"}, {address(&realm()), tagged(left), tagged(right)}, region::none);
  result->type = Type::BigInt;
  return result;
}

Node* Builder::build_arithmetic(const Arithmetic& operation, Node* left, Node* right, ArithmeticSlot& slot) {
  if (leave_out_if(slot.left.is_empty())) return undefined();
  uint8_t left_types = types_to_expect(left, slot.left);
  uint8_t right_types = types_to_expect(right, slot.right);
  if (operation.on_int32 && (left_types | right_types) == Seen::int32 && !slot.has_left_int32 && caution() == 0) {
    return guarded(*operation.on_int32, Rep::Int32, DeoptReason::Int32Overflow, {to_int32(left), to_int32(right)});
  }
  if (only(left_types, Seen::number_or_oddball) && only(right_types, Seen::number_or_oddball)) {
    Node* a = number_operand(left, left_types);
    Node* b = number_operand(right, right_types);
    if (operation.on_float64) return emit(*operation.on_float64, Rep::Float64, {a, b});
    if (operation.helper == number_power && b->is_constant() && b->real() == 2)
      return emit(Op::FloatMultiply, Rep::Float64, {a, a});
    return call_pure({operation.helper, operation.helper == number_power ? "power" : "remainder"}, Rep::Float64,
                     Type::Number, {a, b});
  }
  if ((left_types | right_types) == Seen::bigint) return call_bigint_operator(operation.general, left, right);
  auto is_printable = [](uint8_t types) { return types == Seen::string || only(types, Seen::number); };
  if (operation.general == operators::add && may_bet() && is_printable(left_types) && is_printable(right_types)) {
    return build_concatenation(left, left_types, right, right_types);
  }
  return call_operator(operation.general, left, right, slot);
}

Node* Builder::string_operand(Node* value, uint8_t expected) {
  if (expected != Seen::string) {
    return call_pure(HELPER(number_to_string), Rep::Tagged, Type::String,
                     {address(&vm_), number_operand(value, expected)});
  }
  guard_type(value, Type::String);
  return tagged(value);
}

Node* Builder::build_concatenation(Node* left, uint8_t left_types, Node* right, uint8_t right_types) {
  left = string_operand(left, left_types);
  right = string_operand(right, right_types);
  Node* joined =
      call_pure(HELPER(helpers::concatenate), Rep::Tagged, Type::String | Type::Hole, {address(&vm_), left, right});
  guard(negate(has_type(joined, Type::Hole)), DeoptReason::StringTooLong);
  return joined;
}

Node* Builder::build_bitwise(Op op, BinaryOperator general, Node* left, Node* right, ArithmeticSlot& slot) {
  if (leave_out_if(slot.left.is_empty())) return undefined();
  uint8_t left_types = types_to_expect(left, slot.left);
  uint8_t right_types = types_to_expect(right, slot.right);
  if ((left_types | right_types) == Seen::bigint) return call_bigint_operator(general, left, right);
  if (!only(left_types, Seen::number_or_oddball) || !only(right_types, Seen::number_or_oddball)) {
    return call_operator(general, left, right, slot);
  }
  Node* a = truncate(left, left_types);
  Node* b = truncate(right, right_types);
  Node* result = emit(op, Rep::Int32, {a, b});
  if (op != Op::ShiftRightUnsigned || (b->is_constant() && (b->integer() & 31) != 0)) return result;
  Node* number = emit(Op::Uint32ToFloat64, Rep::Float64, {result});
  bool has_fitted = !slot.has_left_int32 && slot.both().only(Seen::int32) && caution() == 0;
  return has_fitted ? to_int32(number, DeoptReason::Int32Overflow) : number;
}

// `build` is called with the remaining arguments, the two operands and the slot.
#define REGISTER_FORM(name, build, ...)                                            \
  void Builder::visit(const bytecode::name& op) {                                  \
    set(op.result, build(__VA_ARGS__, get(op.left), get(op.right), feedback(op))); \
  }
#define BOTH_FORMS(name, build, ...)                                                        \
  REGISTER_FORM(name, build, __VA_ARGS__)                                                   \
  void Builder::visit(const bytecode::name##Int& op) {                                      \
    set(op.result, build(__VA_ARGS__, get(op.left), graph_.int32(op.right), feedback(op))); \
  }

BOTH_FORMS(Add, build_arithmetic, {Op::CheckedAdd, Op::FloatAdd, nullptr, operators::add})
BOTH_FORMS(Subtract, build_arithmetic, {Op::CheckedSubtract, Op::FloatSubtract, nullptr, operators::subtract})
BOTH_FORMS(Multiply, build_arithmetic, {Op::CheckedMultiply, Op::FloatMultiply, nullptr, operators::multiply})
REGISTER_FORM(Divide, build_arithmetic, {Op::CheckedDivide, Op::FloatDivide, nullptr, operators::divide})
REGISTER_FORM(Remainder, build_arithmetic, {Op::CheckedRemainder, {}, number_remainder, operators::remainder})
REGISTER_FORM(Power, build_arithmetic, {{}, {}, number_power, operators::power})
BOTH_FORMS(BitAnd, build_bitwise, Op::BitAnd, operators::bit_and)
BOTH_FORMS(BitOr, build_bitwise, Op::BitOr, operators::bit_or)
REGISTER_FORM(BitXor, build_bitwise, Op::BitXor, operators::bit_xor)
BOTH_FORMS(ShiftLeft, build_bitwise, Op::ShiftLeft, operators::shift_left)
BOTH_FORMS(ShiftRight, build_bitwise, Op::ShiftRight, operators::shift_right)
BOTH_FORMS(ShiftRightUnsigned, build_bitwise, Op::ShiftRightUnsigned, operators::shift_right_unsigned)

Node* Builder::build_step(Node* value, int32_t step, ArithmeticSlot& slot) {
  if (leave_out_if(slot.left.is_empty())) return undefined();
  uint8_t types = types_to_expect(value, slot.left);
  if (types == Seen::int32 && !slot.has_left_int32 && caution() == 0) {
    return guarded(Op::CheckedAdd, Rep::Int32, DeoptReason::Int32Overflow, {to_int32(value), graph_.int32(step)});
  }
  if (only(types, Seen::number_or_oddball))
    return emit(Op::FloatAdd, Rep::Float64, {number_operand(value, types), graph_.float64(step)});
  return call_operator(step > 0 ? operators::increment : operators::decrement, value, slot);
}

void Builder::visit(const bytecode::Increment& op) { set(op.result, build_step(get(op.value), 1, feedback(op))); }
void Builder::visit(const bytecode::Decrement& op) { set(op.result, build_step(get(op.value), -1, feedback(op))); }

void Builder::visit(const bytecode::Negate& op) {
  ArithmeticSlot& slot = feedback(op);
  if (leave_out_if(slot.left.is_empty())) return;
  Node* value = get(op.value);
  uint8_t types = types_to_expect(value, slot.left);
  if (types == Seen::int32 && !slot.has_left_int32 && caution() == 0) {
    return set(op.result, guarded(Op::CheckedMultiply, Rep::Int32, DeoptReason::Int32Overflow,
                                  {to_int32(value), graph_.int32(-1)}));
  }
  set(op.result, only(types, Seen::number_or_oddball)
                     ? emit(Op::FloatNegate, Rep::Float64, {number_operand(value, types)})
                     : call_operator(operators::negate, value, slot));
}

void Builder::visit(const bytecode::BitNot& op) {
  ArithmeticSlot& slot = feedback(op);
  if (leave_out_if(slot.left.is_empty())) return;
  Node* value = get(op.value);
  uint8_t types = types_to_expect(value, slot.left);
  set(op.result, only(types, Seen::number_or_oddball)
                     ? emit(Op::BitXor, Rep::Int32, {truncate(value, types), graph_.int32(-1)})
                     : call_operator(operators::bit_not, value, slot));
}

// For a conversion that leaves a number as it is.
Node* Builder::build_conversion(Node* value, ArithmeticSlot& slot, UnaryOperator general) {
  if (value->rep == Rep::Int32 || value->rep == Rep::Float64 || leave_out_if(slot.left.is_empty())) return value;
  uint8_t types = types_to_expect(value, slot.left);
  if (types == Seen::int32) return to_int32(value);
  return only(types, Seen::number_or_oddball) ? number_operand(value, types) : call_operator(general, value, slot);
}

void Builder::visit(const bytecode::ToNumber& op) {
  set(op.result, build_conversion(get(op.value), feedback(op), slow::to_number));
}
void Builder::visit(const bytecode::ToNumeric& op) {
  set(op.result, build_conversion(get(op.value), feedback(op), to_numeric));
}

void Builder::visit(const bytecode::ToString& op) {
  ArithmeticSlot& slot = feedback(op);
  if (leave_out_if(slot.left.is_empty())) return;
  Node* value = get(op.value);
  uint8_t types = types_to_expect(value, slot.left);
  if (types == Seen::string || only(types, Seen::number)) return set(op.result, string_operand(value, types));
  Node* string = call_operator(slow::to_string, value, slot);
  string->type = Type::String;
  set(op.result, string);
}

void Builder::visit(const bytecode::ToKey& op) {
  Node* value = get(op.value);
  uint8_t types = types_to_expect(value, feedback(op).left);
  if (types == Seen::int32) return set(op.result, to_int32(value));
  if (Seen{types}.has(Seen::object)) return set(op.result, call_operator(slow::to_key, value, feedback(op)));
  guard(negate(has_type(value, Type::Object)), DeoptReason::UnexpectedType, value);
  set(op.result, value);
}

void Builder::visit(const bytecode::CoerceThis& op) {
  Node* value = get(op.value);
  uint8_t types = types_to_expect(value, feedback(op).left);
  if (types == Seen::object || types == Seen::nullish) {
    guard_type(value, types == Seen::object ? Type::Object : Type::Nullish);
    return set(op.result, types == Seen::object ? tagged(value) : cell(realm().global));
  }
  Label done;
  jump_unless(negate(has_type(value, Type::Object)), done, 0.5, {tagged(value)});
  Node* object = call_operator(slow::coerce_this, value, feedback(op));
  object->type = Type::Object;
  jump(done, {object});
  set(op.result, bind_value(done));
}

}  // namespace hunch::ir
