// The handlers of arithmetic and comparisons: int32 first, then doubles, then the general operator.
#include <functional>

#include "interpreter/handlers.h"
#include "interpreter/slow_paths.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

// Each operation says what it does to two int32s (false if the result is no int32), and to two doubles.
struct Add {
  static bool integers(int32_t a, int32_t b, int32_t& result) { return !__builtin_add_overflow(a, b, &result); }
  static Value doubles(double a, double b) { return Value::float64(a + b); }
  static constexpr BinaryOperator general = operators::add;
};
struct Subtract {
  static bool integers(int32_t a, int32_t b, int32_t& result) { return !__builtin_sub_overflow(a, b, &result); }
  static Value doubles(double a, double b) { return Value::float64(a - b); }
  static constexpr BinaryOperator general = operators::subtract;
};
struct Multiply {
  static bool integers(int32_t a, int32_t b, int32_t& result) {
    return !__builtin_mul_overflow(a, b, &result) && (result != 0 || (a | b) >= 0);
  }
  static Value doubles(double a, double b) { return Value::float64(a * b); }
  static constexpr BinaryOperator general = operators::multiply;
};
struct Divide {
  static bool integers(int32_t a, int32_t b, int32_t& result) {
    if (b == 0 || (b < 0 && (a == 0 || a == INT32_MIN))) return false;
    result = a / b;
    return result * b == a;
  }
  static Value doubles(double a, double b) { return Value::float64(a / b); }
  static constexpr BinaryOperator general = operators::divide;
};
struct Remainder {
  static bool integers(int32_t a, int32_t b, int32_t& result) {
    if (b == 0 || (a < 0 && b == -1)) return false;
    result = a % b;
    return result != 0 || a >= 0;
  }
  static Value doubles(double a, double b) { return Value::number(number_remainder(a, b)); }
  static constexpr BinaryOperator general = operators::remainder;
};
struct Power {
  static bool integers(int32_t a, int32_t b, int32_t& result) {
    Value value = doubles(a, b);
    result = value.as_int32();
    return value.is_int32();
  }
  static Value doubles(double a, double b) { return Value::number(number_power(a, b)); }
  static constexpr BinaryOperator general = operators::power;
};

template <auto Compute, BinaryOperator General>
struct Bitwise {
  static bool integers(int32_t a, int32_t b, int32_t& result) {
    int64_t wide = Compute(a, b);
    result = static_cast<int32_t>(wide);
    return wide == result;
  }
  static Value doubles(double a, double b) { return Value::integer(Compute(double_to_int32(a), double_to_int32(b))); }
  static constexpr BinaryOperator general = General;
};
using BitAnd = Bitwise<[](int32_t a, int32_t b) { return a & b; }, operators::bit_and>;
using BitOr = Bitwise<[](int32_t a, int32_t b) { return a | b; }, operators::bit_or>;
using BitXor = Bitwise<[](int32_t a, int32_t b) { return a ^ b; }, operators::bit_xor>;
using ShiftLeft = Bitwise<[](int32_t a, int32_t b) { return a << (b & 31); }, operators::shift_left>;
using ShiftRight = Bitwise<[](int32_t a, int32_t b) { return a >> (b & 31); }, operators::shift_right>;
using ShiftRightUnsigned =
    Bitwise<[](int32_t a, int32_t b) { return static_cast<uint32_t>(a) >> (b & 31); }, operators::shift_right_unsigned>;

[[gnu::always_inline]] inline bool are_int32(Value left, Value right) {
  return Value::from_bits(left.bits() & right.bits()).is_int32();
}

[[gnu::always_inline]] inline void record_numbers(ArithmeticSlot& slot, Value left, Value right) {
  slot.add(left.is_int32() ? Seen::int32 : Seen::float64, right.is_int32() ? Seen::int32 : Seen::float64);
}

// Gives the hole unless both operands are numbers.
template <class Operation>
[[gnu::always_inline]] inline Value compute(ArithmeticSlot& slot, Value left, Value right) {
  if (!left.is_number() || !right.is_number()) return Value::hole();
  record_numbers(slot, left, right);
  Value result = Operation::doubles(left.as_number(), right.as_number());
  if (are_int32(left, right)) [[unlikely]]
    slot.has_left_int32 = true;
  return result;
}

enum class Outcome : uint8_t { False, True, Unknown };
constexpr Outcome outcome_of(bool value) { return value ? Outcome::True : Outcome::False; }

template <class Compare, BinaryOperator General>
struct Relation {
  static bool integers(int32_t a, int32_t b) { return Compare()(a, b); }
  static Outcome others(ArithmeticSlot& slot, Value left, Value right) {
    if (left.is_number() && right.is_number()) {
      record_numbers(slot, left, right);
      return outcome_of(Compare()(left.as_number(), right.as_number()));
    }
    if constexpr (!std::is_same_v<Compare, std::equal_to<>>) return Outcome::Unknown;
    uint8_t left_type = Seen::bit_for(left);
    uint8_t right_type = Seen::bit_for(right);
    slot.add(left_type, right_type);
    if ((left_type & right_type) == Seen::string) return outcome_of(left.as_string()->equals(right.as_string()));
    bool is_identity = General == slow::strict_equal ? (left_type & right_type) != Seen::bigint
                                                     : (left_type & right_type & (Seen::object | Seen::boolean)) != 0;
    return is_identity ? outcome_of(left == right) : Outcome::Unknown;
  }
  static constexpr BinaryOperator general = General;
};
using Equal = Relation<std::equal_to<>, operators::equal>;
using StrictEqual = Relation<std::equal_to<>, slow::strict_equal>;
using Less = Relation<std::less<>, operators::less>;
using LessEqual = Relation<std::less_equal<>, operators::less_equal>;
using Greater = Relation<std::greater<>, operators::greater>;
using GreaterEqual = Relation<std::greater_equal<>, operators::greater_equal>;

}  // namespace

// The int32 case is a handler by itself, which needs no native frame. It passes anything else on.
#define BINARY_HANDLER(name, Operation, right_value)                                                              \
  SLOW_HANDLER(name##_general) {                                                                                  \
    OPERANDS(name);                                                                                               \
    REGISTER(result) =                                                                                            \
        CHECKED(slow::binary(vector, vector[op.slot], Operation::general, REGISTER(left), right_value));          \
    NEXT();                                                                                                       \
  }                                                                                                               \
  HANDLER(name) {                                                                                                 \
    OPERANDS(name);                                                                                               \
    Value left = REGISTER(left);                                                                                  \
    Value right = right_value;                                                                                    \
    if (int32_t result; are_int32(left, right) && Operation::integers(left.as_int32(), right.as_int32(), result)) \
        [[likely]] {                                                                                              \
      vector[op.slot].add(Seen::int32, Seen::int32);                                                              \
      REGISTER(result) = Value::int32(result);                                                                    \
      NEXT();                                                                                                     \
    }                                                                                                             \
    Value result = compute<Operation>(vector[op.slot], left, right);                                              \
    if (result.is_hole()) [[unlikely]]                                                                            \
      CONTINUE_WITH(name##_general);                                                                              \
    REGISTER(result) = result;                                                                                    \
    NEXT();                                                                                                       \
  }
#define REGISTER_OPERATION(name) BINARY_HANDLER(name, name, REGISTER(right))
#define BOTH_OPERATIONS(name) REGISTER_OPERATION(name) BINARY_HANDLER(name##Int, name, Value::int32(op.right))

BOTH_OPERATIONS(Add)
BOTH_OPERATIONS(Subtract)
BOTH_OPERATIONS(Multiply)
REGISTER_OPERATION(Divide)
REGISTER_OPERATION(Remainder)
REGISTER_OPERATION(Power)
BOTH_OPERATIONS(BitAnd)
BOTH_OPERATIONS(BitOr)
REGISTER_OPERATION(BitXor)
BOTH_OPERATIONS(ShiftLeft)
BOTH_OPERATIONS(ShiftRight)
BOTH_OPERATIONS(ShiftRightUnsigned)

// Declares `outcome`, a bool.
#define COMPARE(Relation, slot, right_value)                           \
  Outcome quick = Relation::others(slot, REGISTER(left), right_value); \
  bool outcome = quick != Outcome::Unknown                             \
                     ? quick == Outcome::True                          \
                     : CHECKED(slow::binary(vector, slot, Relation::general, REGISTER(left), right_value)).is_true()

#define JUMP_HANDLER(name, Relation, right_value)                  \
  SLOW_HANDLER(name##_general) {                                   \
    OPERANDS(name);                                                \
    COMPARE(Relation, vector[op.slot].operands, right_value);      \
    BRANCH(outcome);                                               \
  }                                                                \
  HANDLER(name) {                                                  \
    OPERANDS(name);                                                \
    Value left = REGISTER(left);                                   \
    Value right = right_value;                                     \
    if (!are_int32(left, right)) [[unlikely]]                      \
      CONTINUE_WITH(name##_general);                               \
    vector[op.slot].operands.add(Seen::int32, Seen::int32);        \
    BRANCH(Relation::integers(left.as_int32(), right.as_int32())); \
  }

#define RELATION_HANDLERS(name)                                 \
  JUMP_HANDLER(JumpIf##name, name, REGISTER(right))             \
  JUMP_HANDLER(JumpIf##name##Int, name, Value::int32(op.right)) \
  HANDLER(name) {                                               \
    OPERANDS(name);                                             \
    COMPARE(name, vector[op.slot], REGISTER(right));            \
    REGISTER(result) = Value::boolean(outcome);                 \
    NEXT();                                                     \
  }

RELATION_HANDLERS(Equal)
RELATION_HANDLERS(StrictEqual)
RELATION_HANDLERS(Less)
RELATION_HANDLERS(LessEqual)
RELATION_HANDLERS(Greater)
RELATION_HANDLERS(GreaterEqual)

// `integer` and `number` name the operand. The int32 case applies if `fits`.
#define UNARY_HANDLER(name, fits, int32_result, double_result, general)               \
  HANDLER(name) {                                                                     \
    OPERANDS(name);                                                                   \
    Value value = REGISTER(value);                                                    \
    if (int32_t integer = value.as_int32(); value.is_int32() && (fits)) [[likely]] {  \
      vector[op.slot].add(Seen::int32, 0);                                            \
      REGISTER(result) = Value::int32(int32_result);                                  \
      NEXT();                                                                         \
    }                                                                                 \
    if (double number = value.as_double(); value.is_double()) {                       \
      vector[op.slot].add(Seen::float64, 0);                                          \
      REGISTER(result) = double_result;                                               \
      NEXT();                                                                         \
    }                                                                                 \
    REGISTER(result) = CHECKED(slow::unary(vector, vector[op.slot], general, value)); \
    NEXT();                                                                           \
  }

UNARY_HANDLER(Negate, (integer & INT32_MAX) != 0, -integer, Value::float64(-number), operators::negate)
UNARY_HANDLER(BitNot, true, ~integer, Value::int32(~double_to_int32(number)), operators::bit_not)
UNARY_HANDLER(Increment, integer != INT32_MAX, integer + 1, Value::float64(number + 1), operators::increment)
UNARY_HANDLER(Decrement, integer != INT32_MIN, integer - 1, Value::float64(number - 1), operators::decrement)
UNARY_HANDLER(ToNumber, true, integer, Value::float64(number), slow::to_number)
UNARY_HANDLER(ToNumeric, true, integer, Value::float64(number), to_numeric)
UNARY_HANDLER(ToKey, true, integer, Value::float64(number), slow::to_key)

HANDLER(ToString) {
  OPERANDS(ToString);
  REGISTER(result) = CHECKED(slow::unary(vector, vector[op.slot], slow::to_string, REGISTER(value)));
  NEXT();
}

}  // namespace hunch
