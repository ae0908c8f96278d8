// The handlers of arithmetic.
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

enum class BinaryForm : uint8_t { Int32 = 1, Doubles, Numbers, Strings };

#define BINARY_OPERANDS()      \
  OPERANDS_OF(Instruction);    \
  Value left = REGISTER(left); \
  Value right = value_of(registers, op.right)

template <class Instruction>
constexpr bool has_integer_operand = std::is_same_v<decltype(Instruction::right), int32_t>;

// Gives the hole unless both operands are numbers.
template <class Operation>
[[gnu::always_inline]] inline Value compute(ArithmeticSlot& slot, Value left, Value right) {
  if (are_int32(left, right)) {
    slot.add(Seen::int32, Seen::int32);
    if (int32_t result = 0; Operation::integers(left.as_int32(), right.as_int32(), result)) [[likely]]
      return Value::int32(result);
    slot.has_left_int32 = true;
  }
  if (!left.is_number() || !right.is_number()) [[unlikely]]
    return Value::hole();
  slot.add(left.is_int32() ? Seen::int32 : Seen::float64, right.is_int32() ? Seen::int32 : Seen::float64);
  return Operation::doubles(left.as_number(), right.as_number());
}

template <class Instruction, class Operation>
LOCAL_HANDLER(compute_anything) {
  BINARY_OPERANDS();
  ArithmeticSlot& slot = vector[op.slot];
  Value result = compute<Operation>(slot, left, right);
  REGISTER(result) = result.is_hole() ? CHECKED(slow::binary(vector, slot, Operation::general, left, right)) : result;
  BinaryForm form = BinaryForm::Numbers;
  if (slot.both().only(Seen::int32) && !slot.has_left_int32) form = BinaryForm::Int32;
  if (slot.left.only(Seen::float64) && (slot.right.only(Seen::float64) || has_integer_operand<Instruction>)) {
    form = BinaryForm::Doubles;
  }
  if (Instruction::code == Opcode::Add && left.is_string() && right.is_string()) form = BinaryForm::Strings;
  set_form(pc, form);
  NEXT();
}

template <class Instruction, class Operation>
LOCAL_HANDLER(compute_int32) {
  BINARY_OPERANDS();
  int32_t result = 0;
  EXPECT(are_int32(left, right) && Operation::integers(left.as_int32(), right.as_int32(), result));
  REGISTER(result) = Value::int32(result);
  NEXT();
}

template <class Instruction, class Operation>
LOCAL_HANDLER(compute_doubles) {
  BINARY_OPERANDS();
  EXPECT(left.is_double() && (has_integer_operand<Instruction> || right.is_double()));
  REGISTER(result) = Operation::doubles(left.as_double(), right.as_number());
  NEXT();
}

template <class Instruction, class Operation>
LOCAL_HANDLER(compute_numbers) {
  BINARY_OPERANDS();
  Value result = compute<Operation>(vector[op.slot], left, right);
  EXPECT(!result.is_hole());
  REGISTER(result) = result;
  NEXT();
}

LOCAL_HANDLER(add_strings) {
  OPERANDS(Add);
  String* left = REGISTER(left).as_string();
  String* right = REGISTER(right).as_string();
  EXPECT(has_kind(REGISTER(left), CellKind::String) && has_kind(REGISTER(right), CellKind::String) &&
         left->length() + right->length() <= String::max_length);
  REGISTER(result) = String::concat(vm, left, right);
  NEXT();
}

template <class Instruction, class Operation>
void add_binary_forms(HandlerTable& table) {
  table.add(Instruction::code, BinaryForm::Int32, compute_int32<Instruction, Operation>);
  table.add(Instruction::code, BinaryForm::Doubles, compute_doubles<Instruction, Operation>);
  table.add(Instruction::code, BinaryForm::Numbers, compute_numbers<Instruction, Operation>);
}

}  // namespace

// clang-format off
#define HUNCH_BINARY_INSTRUCTIONS(X)                                                                      \
  X(Add, Add) X(AddInt, Add) X(Subtract, Subtract) X(SubtractInt, Subtract) X(Multiply, Multiply)         \
  X(MultiplyInt, Multiply) X(Divide, Divide) X(Remainder, Remainder) X(Power, Power) X(BitAnd, BitAnd)    \
  X(BitAndInt, BitAnd) X(BitOr, BitOr) X(BitOrInt, BitOr) X(BitXor, BitXor) X(ShiftLeft, ShiftLeft)       \
  X(ShiftLeftInt, ShiftLeft) X(ShiftRight, ShiftRight) X(ShiftRightInt, ShiftRight)                       \
  X(ShiftRightUnsigned, ShiftRightUnsigned) X(ShiftRightUnsignedInt, ShiftRightUnsigned)
// clang-format on

#define BINARY_HANDLER(name, Operation) \
  HANDLER(name) { CONTINUE_WITH(compute_anything<bytecode::name, Operation>); }
HUNCH_BINARY_INSTRUCTIONS(BINARY_HANDLER)

void add_arithmetic_forms(HandlerTable& table) {
#define ADD_BINARY_FORMS(name, Operation) add_binary_forms<bytecode::name, Operation>(table);
  HUNCH_BINARY_INSTRUCTIONS(ADD_BINARY_FORMS)
  table.add(Opcode::Add, BinaryForm::Strings, add_strings);
}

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
  if (has_kind(REGISTER(value), CellKind::String)) {
    vector[op.slot].add(Seen::string, 0);
    REGISTER(result) = REGISTER(value);
    NEXT();
  }
  REGISTER(result) = CHECKED(slow::unary(vector, vector[op.slot], slow::to_string, REGISTER(value)));
  NEXT();
}

}  // namespace hunch
