#include "optimizer/builder/comparisons.h"

#include "optimizer/builder/arithmetic.h"
#include "optimizer/builder/branches.h"
#include "optimizer/builder/cold_code.h"
#include "optimizer/builder/strings.h"
#include "optimizer/helpers/helpers.h"

namespace hunch::ir {
namespace {

struct Relation {
  enum class Order : uint8_t { AsWritten, Reversed };
  bool is_equality() const { return op == Op::Equal; }
  bool is_loose_equality() const { return general == operators::equal; }

  Op op;
  Order order;
  BinaryOperator general;
};

struct Operand {
  Node* value;
  Expected types;
};

Type type_for(TypeOfResult result) {
  static constexpr Type types[] = {Type::Undefined, Type::Null | Type::Uncallable,
                                   Type::Boolean,   Type::Number,
                                   Type::String,    Type::Symbol,
                                   Type::BigInt,    Type::Callable};
  return types[raw(result)];
}

Node* compare(Emitter& out, const Relation& relation, Node* left, Node* right) {
  if (relation.order == Relation::Order::Reversed) std::swap(left, right);
  return out.emit(relation.op, {left, right});
}

Node* strict_equality(Emitter& out, Operand left, Operand right) {
  if (!is(out.type_of(left.value), Type::Identity) && !is(out.type_of(right.value), Type::Identity)) {
    if (is(right.types.type(), Type::Identity)) {
      right.value = guard_type(out, right.value, right.types.type());
    } else if (is(left.types.type(), Type::Identity)) {
      left.value = guard_type(out, left.value, left.types.type());
    }
  }
  return out.emit(Op::StrictEqual, {out.tagged(left.value), out.tagged(right.value)});
}

// Gives null if it needs the general operator.
Node* loose_equality(Emitter& out, Operand left, Operand right) {
  Expected both = left.types | right.types;
  bool is_one_type = both.is(Seen::string) || both.is(Seen::boolean) || both.is(Seen::object) || both.is(Seen::symbol);
  if (!is_one_type && !both.is_within(Seen::object | Seen::nullish)) return nullptr;
  left.value = guard_type(out, left.value, left.types.type());
  right.value = guard_type(out, right.value, right.types.type());
  if (is_one_type) return strict_equality(out, left, right);
  Node* are_nullish =
      out.emit(Op::BitAnd, {has_type(out, left.value, Type::Nullish), has_type(out, right.value, Type::Nullish)});
  return out.emit(Op::BitOr, {is_same(out, left.value, right.value), are_nullish});
}

bool compares_as_numbers(const Relation& relation, Expected both) {
  if (!relation.is_equality()) return both.is_within(Seen::number_or_oddball);
  if (!relation.is_loose_equality()) return both.is_within(Seen::number);
  return both.is_within(Seen::number | Seen::boolean) && !both.is(Seen::boolean);
}

Node* as_number(Emitter& out, const Relation& relation, Operand operand) {
  // `null == 0` is false, so the guard that converts a boolean would let too much pass.
  if (relation.is_equality() && operand.types.has(Seen::boolean))
    guard_type(out, operand.value, Type::Number | Type::Boolean);
  return number_operand(out, operand.value, operand.types);
}

// Gives null if it needs the general operator.
Node* try_comparison(Emitter& out, const Relation& relation, Operand left, Operand right) {
  Expected both = left.types | right.types;
  if (both.is(Seen::int32) && left.value->rep != Rep::Float64 && right.value->rep != Rep::Float64) {
    Node* first = to_int32(out, left.value);
    return compare(out, relation, first, to_int32(out, right.value));
  }
  if (compares_as_numbers(relation, both)) {
    Node* first = as_number(out, relation, left);
    return compare(out, relation, first, as_number(out, relation, right));
  }
  if (relation.is_loose_equality()) return loose_equality(out, left, right);
  if (relation.is_equality()) return strict_equality(out, left, right);
  if (!both.is(Seen::string)) return nullptr;
  Node* first = guard_type(out, left.value, Type::String);
  Node* second = guard_type(out, right.value, Type::String);
  Node* order = out.call_pure(HELPER(helpers::compare_strings), {first, second}, Type::Int32);
  return compare(out, relation, order, out.int32(0));
}

// For `switch (typeof x)`, and for a type's name that is kept in a variable. Gives null if these are no such operands.
Node* try_type_test(Emitter& out, Node* name, Node* other) {
  name = origin(name);
  auto* text = constant_as<String>(other);
  if (!text || name->op != Op::CallPure || name->helper().address != HELPER(helpers::type_name_of).address)
    return nullptr;
  for (uint16_t each = 0; each <= raw(TypeOfResult::Function); each++) {
    if (text == type_name(out.vm, TypeOfResult{each}))
      return has_type(out, name->input(1), type_for(TypeOfResult{each}));
  }
  return nullptr;
}

Node* build_comparison(Emitter& out, Activation& frame, const Relation& relation, Node* left, Node* right,
                       ArithmeticSlot& slot) {
  if (relation.is_equality()) {
    if (Node* test = try_type_test(out, left, right)) return test;
    if (Node* test = try_type_test(out, right, left)) return test;
  }
  bool is_decided = left->is_constant() && right->is_constant();
  if (leave_out_if(out, frame, slot.left.is_empty() && !is_decided)) return out.boolean(false);
  if (only_code_unit(out, left) && only_code_unit(out, right))
    return compare(out, relation, only_code_unit(out, left), only_code_unit(out, right));
  Operand first{left, expect(out, frame, left, slot.left)};
  Operand second{right, expect(out, frame, right, slot.right)};
  if (Node* result = try_comparison(out, relation, first, second)) return result;
  return is_true(out, call_operator(out, frame, relation.general, left, right, slot));
}

Node* type_name_of(Emitter& out, Node* value) {
  for (uint16_t each = 0; each <= raw(TypeOfResult::Function); each++) {
    if (is(out.type_of(value), type_for(TypeOfResult{each}))) return out.cell(type_name(out.vm, TypeOfResult{each}));
  }
  return out.call_pure(HELPER(helpers::type_name_of), {out.address(&out.vm), guard_is_value(out, value)}, Type::String);
}

}  // namespace

Node* is_truthy(Emitter& out, const Activation& frame, Node* value, Seen seen) {
  Type type = out.type_of(value);
  if (is(type, Type::Object | Type::Symbol)) return out.boolean(true);
  if (is(type, Type::Object | Type::Nullish)) return out.negate(has_type(out, value, Type::Nullish));
  if (auto* string = constant_as<String>(value)) return out.boolean(string->length() != 0);
  if (value->rep == Rep::Tagged) {
    bool expects_int32 = seen.bits == Seen::int32 && frame.caution() == 0 && may_be(type, Type::Int32);
    value = expects_int32 ? to_int32(out, value) : out.tagged(value);
  }
  return out.emit(Op::ToBoolean, {value}, seen.is_empty() ? Type::Oddball | Type::Object : Expected{seen.bits}.type());
}

#define RELATION(name, operation, order, general)                                                             \
  static Node* build_##name(Emitter& out, Activation& frame, Node* left, Node* right, ArithmeticSlot& slot) { \
    return build_comparison(out, frame, {Op::operation, Relation::Order::order, general}, left, right, slot); \
  }                                                                                                           \
  void build(Builder& builder, Activation& frame, const bytecode::name& op) {                                 \
    frame.set(op.result,                                                                                      \
              build_##name(builder.out, frame, frame.get(op.left), frame.get(op.right), frame.feedback(op))); \
  }                                                                                                           \
  void build(Builder& builder, Activation& frame, const bytecode::JumpIf##name& op) {                         \
    Node* right = frame.get(op.right);                                                                        \
    branch(builder.out, frame, op,                                                                            \
           build_##name(builder.out, frame, frame.get(op.left), right, frame.feedback(op).operands));         \
  }                                                                                                           \
  void build(Builder& builder, Activation& frame, const bytecode::JumpIf##name##Int& op) {                    \
    Node* right = builder.out.int32(op.right);                                                                \
    branch(builder.out, frame, op,                                                                            \
           build_##name(builder.out, frame, frame.get(op.left), right, frame.feedback(op).operands));         \
  }
RELATION(Equal, Equal, AsWritten, operators::equal)
RELATION(StrictEqual, Equal, AsWritten, slow::strict_equal)
RELATION(Less, Less, AsWritten, operators::less)
RELATION(LessEqual, LessEqual, AsWritten, operators::less_equal)
RELATION(Greater, Less, Reversed, operators::greater)
RELATION(GreaterEqual, LessEqual, Reversed, operators::greater_equal)

#define JUMP_IF_TYPE(name, type)                                                      \
  void build(Builder& builder, Activation& frame, const bytecode::name& op) {         \
    branch(builder.out, frame, op, has_type(builder.out, frame.get(op.value), type)); \
  }
JUMP_IF_TYPE(JumpIfNullish, Type::Nullish)
JUMP_IF_TYPE(JumpIfUndefined, Type::Undefined)
JUMP_IF_TYPE(JumpIfNull, Type::Null)
JUMP_IF_TYPE(JumpIfHole, Type::Hole)
JUMP_IF_TYPE(JumpIfObject, Type::Object)
JUMP_IF_TYPE(JumpIfTypeOf, type_for(op.type))

void build(Builder& builder, Activation& frame, const bytecode::JumpIfTruthy& op) {
  branch(builder.out, frame, op, is_truthy(builder.out, frame, frame.get(op.value), frame.feedback(op).operands.left));
}

void build(Builder& builder, Activation& frame, const bytecode::Not& op) {
  frame.set(op.result, builder.out.negate(is_truthy(builder.out, frame, frame.get(op.value))));
}

void build(Builder& builder, Activation& frame, const bytecode::IsTypeOf& op) {
  frame.set(op.result, has_type(builder.out, frame.get(op.value), type_for(op.type)));
}

void build(Builder& builder, Activation& frame, const bytecode::IsNullish& op) {
  frame.set(op.result, has_type(builder.out, frame.get(op.value), Type::Nullish));
}

void build(Builder& builder, Activation& frame, const bytecode::TypeOf& op) {
  frame.set(op.result, type_name_of(builder.out, frame.get(op.value)));
}

}  // namespace hunch::ir
