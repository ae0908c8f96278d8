// frontend/bytecode/operands.h: the kinds of operand that an instruction can have.
// Each kind is its own type, so printing and liveness follow from the table of instructions.
#pragma once

#include <cstdint>

namespace hunch {

enum class BytecodeOffset : uint32_t {};  // Bytes from the start of a function's bytecode.
enum class Register : uint16_t {};
enum class ConstantIndex : uint32_t {};   // Into FunctionCode::constants.
enum class FunctionIndex : uint32_t {};   // Into FunctionCode::functions.
enum class KeyListIndex : uint32_t {};    // Into FunctionCode::key_lists.
enum class JumpTableIndex : uint32_t {};  // Into FunctionCode::jump_tables.
enum class JumpDistance : int32_t {};     // Bytes from the start of the jumping instruction.
enum class Intrinsic : uint16_t;          // See intrinsics.h.

template <class Enum>
constexpr auto raw(Enum value) {
  return static_cast<__underlying_type(Enum)>(value);
}

// Every call fills these registers, and then the parameters. Bytecode never writes to `callee`.
namespace fixed_register {
inline constexpr Register callee{0};
inline constexpr Register receiver{1};    // `this`. The hole in a derived constructor.
inline constexpr Register new_target{2};  // In a generator or async function, its generator object.
inline constexpr Register scope{3};       // The scope that the closure captured.
inline constexpr Register first_parameter{4};
}  // namespace fixed_register

// A register, by how the instruction uses it. All inputs are read before any output is written.
struct In {
  Register id;
};
struct Out {
  Register id;
};
struct InOut {
  Register id;
};

// Always the last operand: `count` input registers follow the instruction.
struct RegisterList {
  uint16_t count;
};

// The outcome of its test on which a conditional jump is taken.
enum class When : uint16_t { False, True };

enum class TypeOfResult : uint16_t { Undefined, Object, Boolean, Number, String, Symbol, BigInt, Function };

// Each kind of feedback slot, with its size in bytes. feedback/ defines what is inside.
#define HUNCH_SLOT_KINDS(KIND) \
  KIND(Arithmetic, 4)          \
  KIND(Branch, 12)             \
  KIND(Case, 4)                \
  KIND(Loop, 16)               \
  KIND(Global, 8)              \
  KIND(Property, 40)           \
  KIND(Call, 24)               \
  KIND(Literal, 16)

enum class SlotKind : uint8_t {
#define HUNCH_ENUMERATOR(name, size) name,
  HUNCH_SLOT_KINDS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};

constexpr uint32_t slot_size(SlotKind kind) {
#define HUNCH_SIZE(name, size) size,
  constexpr uint32_t sizes[] = {HUNCH_SLOT_KINDS(HUNCH_SIZE)};
#undef HUNCH_SIZE
  return sizes[raw(kind)];
}
constexpr uint32_t slot_alignment(SlotKind kind) { return slot_size(kind) % 8 == 0 ? 8 : 4; }

// Where an instruction's feedback lives: a byte offset into the function's FeedbackVector.
template <SlotKind Kind>
struct Slot {
  uint32_t offset;
};

}  // namespace hunch
