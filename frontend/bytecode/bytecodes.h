// frontend/bytecode/bytecodes.h: the instruction set. One table yields the opcodes, a struct for each, and the printer.
//
// Invariants, on which the interpreter and the optimizer rely:
//  - Only `Loop` jumps backwards. A loop is the range from its target (the header) to its one `Loop`. Loops nest, no
//    two share a header, the header is never offset 0, and no jump or handler enters a loop except at its header.
//  - A register at or above FunctionCode::variable_end is written before it is read, on every path.
//  - An instruction that throws has written none of its outputs.
//  - The hole reaches only Move, SetScoped, CheckInitialized, JumpIfHole, and intrinsics that expect it.
//  - Whatever is too rare to deserve feedback is an intrinsic, called by CallRuntime.
#pragma once

#include <cstddef>
#include <span>

#include "frontend/bytecode/operands.h"

// clang-format off
#define HUNCH_UNARY(F)       F(Out, result) F(In, value) F(Slot<SlotKind::Arithmetic>, slot)
#define HUNCH_BINARY(F)      F(Out, result) F(In, left) F(In, right) F(Slot<SlotKind::Arithmetic>, slot)
#define HUNCH_BINARY_INT(F)  F(Out, result) F(In, left) F(int32_t, right) F(Slot<SlotKind::Arithmetic>, slot)
#define HUNCH_BRANCH(F)      F(When, when) F(JumpDistance, target) F(Slot<SlotKind::Branch>, slot)
#define HUNCH_TEST(F)        F(In, value) HUNCH_BRANCH(F)
#define HUNCH_COMPARE(F)     F(In, left) F(In, right) HUNCH_BRANCH(F)
#define HUNCH_COMPARE_INT(F) F(In, left) F(int32_t, right) HUNCH_BRANCH(F)
#define HUNCH_SCOPED(F)      F(In, scope) F(uint16_t, depth) F(uint32_t, index)
#define HUNCH_NAMED(F)       F(In, object) F(ConstantIndex, name) F(Slot<SlotKind::Property>, slot)
#define HUNCH_KEYED(F)       F(In, object) F(In, key) F(Slot<SlotKind::Property>, slot)
#define HUNCH_CALL(F)        F(Out, result) F(In, callee) F(Slot<SlotKind::Call>, slot)

#define HUNCH_BYTECODES(OP, F)                                                                                        \
  OP(Move,          F(Out, result) F(In, value))                                                                      \
  OP(LoadConstant,  F(Out, result) F(ConstantIndex, constant))                                                        \
  OP(LoadInt,       F(Out, result) F(int32_t, value))                                                                 \
  OP(LoadUndefined, F(Out, result))                                                                                   \
  OP(LoadNull,      F(Out, result))                                                                                   \
  OP(LoadTrue,      F(Out, result))                                                                                   \
  OP(LoadFalse,     F(Out, result))                                                                                   \
  OP(LoadHole,      F(Out, result))                                                                                   \
  /* Throws a ReferenceError on the hole. The name "this" gives the message about super(). */                         \
  OP(CheckInitialized, F(In, value) F(ConstantIndex, name))                                                           \
  /* Sloppy mode's `this`: the global object for null and undefined, a wrapper for other primitives. */               \
  OP(CoerceThis,    HUNCH_UNARY(F))                                                                                   \
                                                                                                                      \
  /* Heap scopes. A new scope's variables are holes. `depth` counts parent links from `scope`. */                     \
  OP(CreateScope,   F(Out, result) F(In, parent) F(uint32_t, size))                                                   \
  OP(CopyScope,     F(Out, result) F(In, scope) F(uint32_t, size))                                                    \
  OP(GetScoped,     F(Out, result) HUNCH_SCOPED(F))                                                                   \
  /* For a variable that never changes once it is neither the hole nor undefined. The optimizer folds it. */          \
  OP(GetScopedConstant, F(Out, result) HUNCH_SCOPED(F))                                                               \
  OP(SetScoped,     F(In, value) HUNCH_SCOPED(F))                                                                     \
  /* The variable holds an ImportBinding; yields the exporter's variable, which may be the hole. */                   \
  OP(GetImport,     F(Out, result) HUNCH_SCOPED(F))                                                                   \
                                                                                                                      \
  /* Global lexical variables, then the global object. These check for the hole and for `const` themselves. */        \
  OP(GetGlobal,            F(Out, result) F(ConstantIndex, name) F(Slot<SlotKind::Global>, slot))                     \
  OP(GetGlobalOrUndefined, F(Out, result) F(ConstantIndex, name) F(Slot<SlotKind::Global>, slot))                     \
  OP(SetGlobal,            F(In, value) F(ConstantIndex, name) F(Slot<SlotKind::Global>, slot))                       \
                                                                                                                      \
  /* Properties. A `name` is never an array index. Set follows the function's strictness. */                          \
  /* Define is CreateDataPropertyOrThrow. The key of a Private instruction is a private symbol. */                    \
  OP(GetProperty,      F(Out, result) HUNCH_NAMED(F))                                                                 \
  OP(SetProperty,      F(In, value) HUNCH_NAMED(F))                                                                   \
  OP(DefineProperty,   F(In, value) HUNCH_NAMED(F))                                                                   \
  OP(GetSuperProperty, F(Out, result) F(In, receiver) HUNCH_NAMED(F))                                                 \
  OP(GetKeyed,         F(Out, result) HUNCH_KEYED(F))                                                                 \
  OP(SetKeyed,         F(In, value) HUNCH_KEYED(F))                                                                   \
  OP(DefineKeyed,      F(In, value) HUNCH_KEYED(F))                                                                   \
  OP(HasKeyed,         F(Out, result) HUNCH_KEYED(F)) /* key in object */                                             \
  OP(GetPrivate,       F(Out, result) HUNCH_KEYED(F)) /* TypeError if absent, so also a brand check */                \
  OP(SetPrivate,       F(In, value) HUNCH_KEYED(F))   /* TypeError if absent */                                       \
  OP(DefinePrivate,    F(In, value) HUNCH_KEYED(F))   /* TypeError if present */                                      \
  OP(GetPrototype,     F(Out, result) F(In, object))  /* Of a home object or a class: never a proxy */                \
  OP(InstanceOf,       F(Out, result) F(In, value) F(In, constructor) F(Slot<SlotKind::Call>, slot))                  \
                                                                                                                      \
  OP(Add,                HUNCH_BINARY(F))                                                                             \
  OP(Subtract,           HUNCH_BINARY(F))                                                                             \
  OP(Multiply,           HUNCH_BINARY(F))                                                                             \
  OP(Divide,             HUNCH_BINARY(F))                                                                             \
  OP(Remainder,          HUNCH_BINARY(F))                                                                             \
  OP(Power,              HUNCH_BINARY(F))                                                                             \
  OP(BitAnd,             HUNCH_BINARY(F))                                                                             \
  OP(BitOr,              HUNCH_BINARY(F))                                                                             \
  OP(BitXor,             HUNCH_BINARY(F))                                                                             \
  OP(ShiftLeft,          HUNCH_BINARY(F))                                                                             \
  OP(ShiftRight,         HUNCH_BINARY(F))                                                                             \
  OP(ShiftRightUnsigned, HUNCH_BINARY(F))                                                                             \
  OP(AddInt,                HUNCH_BINARY_INT(F))                                                                      \
  OP(SubtractInt,           HUNCH_BINARY_INT(F))                                                                      \
  OP(MultiplyInt,           HUNCH_BINARY_INT(F))                                                                      \
  OP(BitAndInt,             HUNCH_BINARY_INT(F))                                                                      \
  OP(BitOrInt,              HUNCH_BINARY_INT(F))                                                                      \
  OP(ShiftLeftInt,          HUNCH_BINARY_INT(F))                                                                      \
  OP(ShiftRightInt,         HUNCH_BINARY_INT(F))                                                                      \
  OP(ShiftRightUnsignedInt, HUNCH_BINARY_INT(F))                                                                      \
  OP(Negate,    HUNCH_UNARY(F))                                                                                       \
  OP(BitNot,    HUNCH_UNARY(F))                                                                                       \
  OP(Increment, HUNCH_UNARY(F)) /* Includes ToNumeric */                                                              \
  OP(Decrement, HUNCH_UNARY(F))                                                                                       \
  OP(ToNumber,  HUNCH_UNARY(F))                                                                                       \
  OP(ToNumeric, HUNCH_UNARY(F))                                                                                       \
  OP(ToString,  HUNCH_UNARY(F))                                                                                       \
  OP(ToKey,     HUNCH_UNARY(F)) /* ToPropertyKey for an object; any primitive is left as it is */                     \
  OP(Not,       F(Out, result) F(In, value))                                                                          \
  OP(TypeOf,    F(Out, result) F(In, value))                                                                          \
  OP(IsTypeOf,  F(Out, result) F(In, value) F(TypeOfResult, type))                                                    \
  OP(IsNullish, F(Out, result) F(In, value))                                                                          \
  OP(Equal,        HUNCH_BINARY(F))                                                                                   \
  OP(StrictEqual,  HUNCH_BINARY(F))                                                                                   \
  OP(Less,         HUNCH_BINARY(F))                                                                                   \
  OP(LessEqual,    HUNCH_BINARY(F))                                                                                   \
  OP(Greater,      HUNCH_BINARY(F))                                                                                   \
  OP(GreaterEqual, HUNCH_BINARY(F))                                                                                   \
                                                                                                                      \
  OP(Jump, F(JumpDistance, target))                                                                                   \
  OP(Loop, F(JumpDistance, target) F(Slot<SlotKind::Loop>, slot))                                                     \
  OP(JumpIfTruthy,    HUNCH_TEST(F))                                                                                  \
  OP(JumpIfNullish,   HUNCH_TEST(F))                                                                                  \
  OP(JumpIfUndefined, HUNCH_TEST(F))                                                                                  \
  OP(JumpIfNull,      HUNCH_TEST(F))                                                                                  \
  OP(JumpIfHole,      HUNCH_TEST(F))                                                                                  \
  OP(JumpIfObject,    HUNCH_TEST(F))                                                                                  \
  OP(JumpIfTypeOf,    F(TypeOfResult, type) HUNCH_TEST(F))                                                            \
  OP(JumpIfEqual,        HUNCH_COMPARE(F))                                                                            \
  OP(JumpIfStrictEqual,  HUNCH_COMPARE(F))                                                                            \
  OP(JumpIfLess,         HUNCH_COMPARE(F))                                                                            \
  OP(JumpIfLessEqual,    HUNCH_COMPARE(F))                                                                            \
  OP(JumpIfGreater,      HUNCH_COMPARE(F))                                                                            \
  OP(JumpIfGreaterEqual, HUNCH_COMPARE(F))                                                                            \
  OP(JumpIfEqualInt,        HUNCH_COMPARE_INT(F))                                                                     \
  OP(JumpIfStrictEqualInt,  HUNCH_COMPARE_INT(F))                                                                     \
  OP(JumpIfLessInt,         HUNCH_COMPARE_INT(F))                                                                     \
  OP(JumpIfLessEqualInt,    HUNCH_COMPARE_INT(F))                                                                     \
  OP(JumpIfGreaterInt,      HUNCH_COMPARE_INT(F))                                                                     \
  OP(JumpIfGreaterEqualInt, HUNCH_COMPARE_INT(F))                                                                     \
  /* Falls through unless `value` is a number in the table. `slot` starts a run: one per target, then one more. */    \
  OP(Switch, F(In, value) F(JumpTableIndex, table) F(Slot<SlotKind::Case>, slot))                                     \
                                                                                                                      \
  /* Construct makes `this` for a base constructor, and yields it unless an object is returned. A derived */          \
  /* constructor's own bytecode makes sure that it returns an object, and a class's checks for `new`. */              \
  OP(Call,               HUNCH_CALL(F) F(RegisterList, arguments))                                                    \
  OP(CallMethod,         HUNCH_CALL(F) F(In, receiver) F(RegisterList, arguments))                                    \
  OP(Construct,          HUNCH_CALL(F) F(In, new_target) F(RegisterList, arguments))                                  \
  /* `array` is a fresh array without holes, such as spread syntax builds. */                                         \
  OP(CallWithArray,      HUNCH_CALL(F) F(In, receiver) F(In, array))                                                  \
  OP(ConstructWithArray, HUNCH_CALL(F) F(In, new_target) F(In, array))                                                \
  /* `callee.apply(receiver, arguments)`, where `apply` holds what `callee.apply` gave. */                            \
  OP(ApplyArguments,     HUNCH_CALL(F) F(In, receiver) F(In, apply))                                                  \
  /* Passes on this call's own arguments, as a derived class's default constructor does. */                           \
  OP(ConstructForward,   HUNCH_CALL(F) F(In, new_target))                                                             \
  OP(CallRuntime,        F(Out, result) F(Intrinsic, intrinsic) F(RegisterList, arguments))                           \
  OP(Return, F(In, value))                                                                                            \
  OP(Throw,  F(In, value))                                                                                            \
                                                                                                                      \
  OP(CreateClosure, F(Out, result) F(In, scope) F(FunctionIndex, function))                                           \
  /* An object with one value for each of `keys`, and in-object room for `capacity` properties. */                    \
  OP(CreateObject,  F(Out, result) F(KeyListIndex, keys) F(uint16_t, capacity) F(Slot<SlotKind::Literal>, slot)       \
                    F(RegisterList, values))                                                                          \
  /* `...source` in the literal that is making `object`. */                                                           \
  OP(SpreadObject,  F(In, object) F(In, source) F(Slot<SlotKind::Literal>, slot))                                     \
  OP(CreateArray,   F(Out, result) F(Slot<SlotKind::Literal>, slot) F(RegisterList, values))                          \
  /* These five, ApplyArguments and ConstructForward need FunctionCode::reads_arguments. */                           \
  OP(CreateArguments,       F(Out, result))                                                                           \
  OP(CreateMappedArguments, F(Out, result) F(In, scope))                                                              \
  OP(CreateRest,            F(Out, result) F(uint16_t, start))                                                        \
  OP(GetArgumentCount,      F(Out, result))                                                                           \
  OP(GetArgument,           F(Out, result) F(In, key) F(Slot<SlotKind::Arithmetic>, slot))                            \
                                                                                                                      \
  /* Jumps on whether `value` is an array whose iteration is untouched, so that ArrayNext can stand in for it. */     \
  OP(JumpIfPlainArray, HUNCH_TEST(F))                                                                                 \
  /* Jumps if `index` has reached the array's length. Otherwise loads that element and increments `index`. */         \
  OP(ArrayNext,    F(Out, result) F(In, array) F(InOut, index) F(JumpDistance, target)                                \
                   F(Slot<SlotKind::Property>, slot))                                                                 \
  /* `value` is neither null nor undefined. ForInNext jumps at the end, and otherwise yields the next key. */         \
  OP(ForInPrepare, F(Out, result) F(In, value))                                                                       \
  OP(ForInNext,    F(Out, result) F(In, keys) F(In, value) F(InOut, index) F(JumpDistance, target))                   \
                                                                                                                      \
  /* Saves the registers and `point` in the generator object, and returns `value`. The function is resumed by a */    \
  /* call with the generator as new.target. Its bytecode then runs Restore, and makes its way, through the */         \
  /* enclosing loop headers, to the instruction after that Suspend. */                                                \
  OP(Suspend, F(In, value) F(int32_t, point))                                                                         \
  /* Restores every register, then gives the point, the value sent, and the ResumeMode as an integer. */              \
  OP(Restore, F(Out, point) F(Out, sent) F(Out, mode))
// clang-format on

namespace hunch {

#define HUNCH_NO_OPERAND(type, name)
enum class Opcode : uint8_t {
#define HUNCH_ENUMERATOR(name, operands) name,
  HUNCH_BYTECODES(HUNCH_ENUMERATOR, HUNCH_NO_OPERAND)
#undef HUNCH_ENUMERATOR
};

// The instructions as they lie in memory, such as `bytecode::Add`. `form` is the interpreter's note of which handler
// suits the instruction. It never changes what the instruction means, and nothing else reads it.
namespace bytecode {
#define HUNCH_FIELD(type, name) type name;
#define HUNCH_STRUCT(name, operands)             \
  struct [[gnu::packed, gnu::aligned(2)]] name { \
    static constexpr Opcode code = Opcode::name; \
    Opcode opcode = code;                        \
    uint8_t form = 0;                            \
    operands                                     \
  };
HUNCH_BYTECODES(HUNCH_STRUCT, HUNCH_FIELD)
#undef HUNCH_STRUCT
#undef HUNCH_FIELD

// Calls `visit(name, operand)` for each operand, in order.
#define HUNCH_VISIT(type, name) visit(#name, static_cast<type>(instruction.name));
#define HUNCH_VISITOR(name, operands)                               \
  template <class Visitor>                                          \
  void for_each_operand(const name& instruction, Visitor&& visit) { \
    operands                                                        \
  }
HUNCH_BYTECODES(HUNCH_VISITOR, HUNCH_VISIT)
#undef HUNCH_VISITOR
#undef HUNCH_VISIT

// The registers that follow an instruction with a RegisterList.
template <class Instruction>
std::span<const Register> register_list(const Instruction& instruction) {
  const auto* end = reinterpret_cast<const Register*>(&instruction + 1);
  return {end, raw(end[-1])};
}

template <class Instruction>
size_t size_of(const Instruction& instruction) {
  if constexpr (requires { instruction.arguments; } || requires { instruction.values; }) {
    return sizeof(Instruction) + register_list(instruction).size_bytes();
  }
  return sizeof(Instruction);
}
}  // namespace bytecode

inline Opcode opcode_at(const uint8_t* pc) { return *reinterpret_cast<const Opcode*>(pc); }

// Calls `visit` with the instruction at `pc`, as its own struct.
template <class Visitor>
decltype(auto) visit_instruction(const uint8_t* pc, Visitor&& visit) {
  switch (opcode_at(pc)) {
#define HUNCH_CASE(name, operands) \
  case Opcode::name: return visit(*reinterpret_cast<const bytecode::name*>(pc));
    HUNCH_BYTECODES(HUNCH_CASE, HUNCH_NO_OPERAND)
#undef HUNCH_CASE
  }
  __builtin_unreachable();
}

const char* name_of(Opcode opcode);
size_t instruction_size(const uint8_t* pc);

}  // namespace hunch
