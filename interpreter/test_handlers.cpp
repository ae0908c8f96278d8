// The handlers that compare or test values, and then jump or give a boolean.
#include <functional>

#include "interpreter/handlers.h"
#include "interpreter/slow_paths.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

template <class Instruction>
concept Jumps = requires(Instruction op) { op.when; };

// Each guess has two forms, one for either outcome on which the instruction may jump.
template <class Guess>
constexpr uint32_t form_of(Guess guess, When when) {
  return 1 + 2 * static_cast<uint32_t>(guess) + raw(when);
}

template <class Instruction, class Guess>
void pick_form(const Instruction& op, Guess guess) {
  When when = When::False;
  if constexpr (Jumps<Instruction>) when = op.when;
  set_form(reinterpret_cast<const uint8_t*>(&op), form_of(guess, when));
}

// `handler.template operator()<when>()` gives the handler.
template <class Instruction, class Guess, class Handler>
void add_forms(HandlerTable& table, Guess guess, Handler handler) {
  table.add(Instruction::code, form_of(guess, When::False), handler.template operator()<When::False>());
  if constexpr (Jumps<Instruction>) {
    table.add(Instruction::code, form_of(guess, When::True), handler.template operator()<When::True>());
  }
}
#define ADD_FORMS(Instruction, guess, handler, ...) \
  add_forms<Instruction>(table, guess, []<When when> { return handler<when __VA_OPT__(, ) __VA_ARGS__>; })

// Acts on a test's outcome, in a handler with the parameters `when` and `Instruction`.
#define CONCLUDE(...)                                 \
  do {                                                \
    if constexpr (Jumps<Instruction>) {               \
      BRANCH(when, vector[op.slot], __VA_ARGS__);     \
    } else {                                          \
      REGISTER(result) = Value::boolean(__VA_ARGS__); \
      NEXT();                                         \
    }                                                 \
  } while (false)

ArithmeticSlot& operands_in(ArithmeticSlot& slot) { return slot; }
ArithmeticSlot& operands_in(BranchSlot& slot) { return slot.operands; }

// Comparisons.

template <class Compare, BinaryOperator General>
struct Relation {
  static constexpr bool is_equality = std::is_same_v<Compare, std::equal_to<>>;
  static constexpr bool is_strict = General == slow::strict_equal;
  static constexpr BinaryOperator general = General;
  static bool holds(auto a, auto b) { return Compare()(a, b); }
};
using Equal = Relation<std::equal_to<>, operators::equal>;
using StrictEqual = Relation<std::equal_to<>, slow::strict_equal>;
using Less = Relation<std::less<>, operators::less>;
using LessEqual = Relation<std::less_equal<>, operators::less_equal>;
using Greater = Relation<std::greater<>, operators::greater>;
using GreaterEqual = Relation<std::greater_equal<>, operators::greater_equal>;

enum class Operands : uint8_t { Int32, Objects, Strings, Mixed };

template <class Relation>
Operands guess_operands(Seen seen) {
  if (seen.only(Seen::int32)) return Operands::Int32;
  if (Relation::is_equality && seen.only(Seen::object)) return Operands::Objects;
  return Relation::is_equality && seen.only(Seen::string) ? Operands::Strings : Operands::Mixed;
}

#define COMPARED_VALUES()      \
  OPERANDS_OF(Instruction);    \
  Value left = REGISTER(left); \
  Value right = value_of(registers, op.right)

template <class Instruction, class Relation>
LOCAL_HANDLER(compare_anything) {
  COMPARED_VALUES();
  ArithmeticSlot& slot = operands_in(vector[op.slot]);
  Value outcome = CHECKED(slow::binary(vector, slot, Relation::general, left, right));
  pick_form(op, guess_operands<Relation>(slot.both()));
  if constexpr (Jumps<Instruction>) {
    BRANCH(op.when, vector[op.slot], outcome.is_true());
  } else {
    REGISTER(result) = outcome;
    NEXT();
  }
}

template <When when, class Instruction, class Relation>
LOCAL_HANDLER(compare_int32) {
  COMPARED_VALUES();
  EXPECT(are_int32(left, right));
  CONCLUDE(Relation::holds(left.as_int32(), right.as_int32()));
}

template <When when, class Instruction>
LOCAL_HANDLER(compare_objects) {
  COMPARED_VALUES();
  EXPECT(is_object(left) && is_object(right));
  CONCLUDE(left == right);
}

template <When when, class Instruction>
LOCAL_HANDLER(compare_strings) {
  COMPARED_VALUES();
  EXPECT(has_kind(left, CellKind::String) && has_kind(right, CellKind::String));
  CONCLUDE(left.as_string()->equals(right.as_string()));
}

template <When when, class Instruction, class Relation>
LOCAL_HANDLER(compare_mixed) {
  COMPARED_VALUES();
  ArithmeticSlot& slot = operands_in(vector[op.slot]);
  if (are_int32(left, right)) {
    slot.add(Seen::int32, Seen::int32);
    CONCLUDE(Relation::holds(left.as_int32(), right.as_int32()));
  }
  if (left.is_number() && right.is_number()) {
    slot.add(left.is_int32() ? Seen::int32 : Seen::float64, right.is_int32() ? Seen::int32 : Seen::float64);
    CONCLUDE(Relation::holds(left.as_number(), right.as_number()));
  }
  EXPECT(Relation::is_equality);
  uint8_t left_type = Seen::bit_for(left);
  uint8_t right_type = Seen::bit_for(right);
  uint8_t types = left_type | right_type;
  slot.add(left_type, right_type);
  if (types == Seen::string) CONCLUDE(left.as_string()->equals(right.as_string()));
  if (!Relation::is_strict && (types & Seen::nullish) != 0) CONCLUDE(types == Seen::nullish);
  EXPECT(types != Seen::bigint && (Relation::is_strict || left_type == right_type));
  CONCLUDE(left == right);
}

template <class Instruction, class Relation>
void add_comparison_forms(HandlerTable& table) {
  ADD_FORMS(Instruction, Operands::Int32, compare_int32, Instruction, Relation);
  ADD_FORMS(Instruction, Operands::Mixed, compare_mixed, Instruction, Relation);
  if constexpr (Relation::is_equality && std::is_same_v<decltype(Instruction::right), In>) {
    ADD_FORMS(Instruction, Operands::Objects, compare_objects, Instruction);
    ADD_FORMS(Instruction, Operands::Strings, compare_strings, Instruction);
  }
}

// Truthiness. The guess is the type that the site met first, which is then tested first.

enum class FirstType : uint8_t { Boolean, Int32, Nullish, Object, Other };

template <When when, FirstType first>
LOCAL_HANDLER(jump_if_truthy) {
  OPERANDS(JumpIfTruthy);
  Value value = REGISTER(value);
  BranchSlot& slot = vector[op.slot];
#define TEST_TYPE(type, seen, has_type, truth)                           \
  if (has_type) {                                                        \
    if (first != FirstType::type) slot.operands.left.bits |= Seen::seen; \
    BRANCH(when, slot, truth);                                           \
  }
#define TEST_TYPES(is_wanted)                                                          \
  TEST_TYPE(Boolean, boolean, is_wanted(Boolean, value.is_boolean()), value.is_true()) \
  TEST_TYPE(Nullish, nullish, is_wanted(Nullish, value.is_nullish()), false)           \
  TEST_TYPE(Object, object, is_wanted(Object, is_object(value)), true)                 \
  TEST_TYPE(Int32, int32, is_wanted(Int32, value.is_int32()), value.as_int32() != 0)
#define AS_FIRST(type, test) (first == FirstType::type && __builtin_expect(test, true))
#define AS_LATER(type, test) (first != FirstType::type && (test))
  TEST_TYPES(AS_FIRST)
  TEST_TYPES(AS_LATER)
  slot.operands.left.add(value);
  BRANCH(when, slot, value.is_string() ? value.as_string()->length() != 0 : to_boolean_slow(value));
}

// Tests of one value that record nothing.

template <TypeOfResult type>
bool has_type(Value value) {
  switch (type) {
    case TypeOfResult::Undefined: return value.is_undefined();
    case TypeOfResult::Object: return value.is_null() || (is_object(value) && !value.as_cell()->is_callable());
    case TypeOfResult::Boolean: return value.is_boolean();
    case TypeOfResult::Number: return value.is_number();
    case TypeOfResult::String: return has_kind(value, CellKind::String);
    case TypeOfResult::Symbol: return has_kind(value, CellKind::Symbol);
    case TypeOfResult::BigInt: return has_kind(value, CellKind::BigInt);
    case TypeOfResult::Function: return value.is_callable();
  }
}

template <When when, class Instruction, auto test>
LOCAL_HANDLER(test_value) {
  OPERANDS_OF(Instruction);
  CONCLUDE(std::invoke(test, REGISTER(value)));
}

}  // namespace

#define HUNCH_RELATIONS(RELATION) \
  RELATION(Equal) RELATION(StrictEqual) RELATION(Less) RELATION(LessEqual) RELATION(Greater) RELATION(GreaterEqual)
#define COMPARISON_HANDLER(name, Relation) \
  HANDLER(name) { CONTINUE_WITH(compare_anything<bytecode::name, Relation>); }
#define RELATION_HANDLERS(name) \
  COMPARISON_HANDLER(name, name) COMPARISON_HANDLER(JumpIf##name, name) COMPARISON_HANDLER(JumpIf##name##Int, name)
HUNCH_RELATIONS(RELATION_HANDLERS)

HANDLER(JumpIfTruthy) {
  OPERANDS(JumpIfTruthy);
  Value value = REGISTER(value);
  vector[op.slot].operands.left.add(value);
  pick_form(op, value.is_boolean()   ? FirstType::Boolean
                : value.is_nullish() ? FirstType::Nullish
                : value.is_object()  ? FirstType::Object
                : value.is_int32()   ? FirstType::Int32
                                     : FirstType::Other);
  DISPATCH(pc);
}

// These forms depend on the operands alone.
#define TEST_HANDLER(name, guess) \
  HANDLER(name) {                 \
    OPERANDS(name);               \
    pick_form(op, guess);         \
    DISPATCH(pc);                 \
  }
TEST_HANDLER(JumpIfNullish, 0)
TEST_HANDLER(JumpIfUndefined, 0)
TEST_HANDLER(JumpIfNull, 0)
TEST_HANDLER(JumpIfHole, 0)
TEST_HANDLER(JumpIfObject, 0)
TEST_HANDLER(JumpIfTypeOf, op.type)
TEST_HANDLER(IsTypeOf, op.type)

HANDLER(JumpIfPlainArray) {
  OPERANDS(JumpIfPlainArray);
  vector[op.slot].operands.left.add(REGISTER(value));
  BRANCH(op.when, vector[op.slot], slow::is_plain_array(vector.realm, REGISTER(value)));
}

#define QUERY_HANDLER(name, ...)      \
  HANDLER(name) {                     \
    OPERANDS(name);                   \
    Value value = REGISTER(value);    \
    REGISTER(result) = (__VA_ARGS__); \
    NEXT();                           \
  }
QUERY_HANDLER(Not, Value::boolean(value.is_boolean() ? !value.is_true()
                                                     : value.is_nullish() || (!is_object(value) && !to_boolean(value))))
QUERY_HANDLER(TypeOf, type_name(vm, type_of(value)))
QUERY_HANDLER(IsNullish, Value::boolean(value.is_nullish()))

void add_test_forms(HandlerTable& table) {
#define ADD_RELATION_FORMS(name)                             \
  add_comparison_forms<bytecode::name, name>(table);         \
  add_comparison_forms<bytecode::JumpIf##name, name>(table); \
  add_comparison_forms<bytecode::JumpIf##name##Int, name>(table);
  HUNCH_RELATIONS(ADD_RELATION_FORMS)
  for_each_constant<raw(FirstType::Other) + 1>(
      [&]<size_t i> { ADD_FORMS(bytecode::JumpIfTruthy, i, jump_if_truthy, FirstType{i}); });
#define ADD_TEST_FORMS(name, guess, test) ADD_FORMS(bytecode::name, guess, test_value, bytecode::name, test)
  ADD_TEST_FORMS(JumpIfNullish, 0, &Value::is_nullish);
  ADD_TEST_FORMS(JumpIfUndefined, 0, &Value::is_undefined);
  ADD_TEST_FORMS(JumpIfNull, 0, &Value::is_null);
  ADD_TEST_FORMS(JumpIfHole, 0, &Value::is_hole);
  ADD_TEST_FORMS(JumpIfObject, 0, &Value::is_object);
  for_each_constant<raw(TypeOfResult::Function) + 1>([&]<size_t i> {
    ADD_TEST_FORMS(JumpIfTypeOf, i, has_type<TypeOfResult{i}>);
    ADD_TEST_FORMS(IsTypeOf, i, has_type<TypeOfResult{i}>);
  });
}

}  // namespace hunch
