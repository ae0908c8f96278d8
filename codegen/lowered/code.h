// codegen/lowered/code.h: a function at the level of a machine, which both efforts start from. It knows no JavaScript.
//
// It is one list of instructions in SSA form. A value is named by the position of the instruction that gives it. A jump
// passes values to the phis of its label, and a label is entered only by jumps.
// Invariant: each value comes before its uses, and a loop is the run from its label to the one jump back to it.
#pragma once

#include <span>
#include <vector>

#include "deopt/optimized_code.h"

namespace hunch::lowered {

enum class Id : uint32_t { None = UINT32_MAX };
enum class Label : uint32_t { None = UINT32_MAX };
enum class ExitId : uint32_t { None = UINT32_MAX };  // Also its index among the code's exits.
enum class BufferId : uint32_t {};

enum class Kind : uint8_t { None, Bool, Int32, Int64, Float64 };

enum class Op : uint8_t {
  // These two are computed wherever they are used.
  Constant,
  BufferAddress,  // Of words in the frame.
  Parameter,      // Of an Entry. They come first, and in order.
  Phi,            // They follow their label.

  // On integers of one kind. The bitwise ones take Bools too. A shift counts modulo the width.
  Add,
  Subtract,
  Multiply,
  Divide,  // By a positive number, as is the next.
  Remainder,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  ShiftRightUnsigned,
  CountLeadingZeros,  // Of an Int32.
  SwapBytes,

  FloatAdd,
  FloatSubtract,
  FloatMultiply,
  FloatDivide,
  FloatMin,  // Both give NaN if either is, and order -0 before 0.
  FloatMax,
  FloatNegate,
  FloatAbs,
  FloatSqrt,
  FloatFloor,
  FloatCeil,
  FloatTrunc,
  FloatRoundToEven,
  RoundToFloat32,

  ZeroExtend,
  SignExtend,
  Narrow,      // To the low half.
  IntToFloat,  // Signed.
  // Toward zero. One processor saturates and another does not, so this says only what both can do cheaply: NaN gives 0
  // or the lowest integer. What else does not fit gives the lowest Int64, but either the lowest or the highest Int32.
  FloatToInt,
  // The same bits. An Int32 has those of a float32.
  BitsToFloat,
  FloatToBits,

  Compare,  // left, right
  Select,   // left, right, the value if they compare so, the value if not
  Load,     // base, and perhaps an index, which is not negative
  Store,    // the value, and then the same
  Call,     // target, arguments

  // These may leave through an exit. Each has one more input if it reports a value there.
  Guard,  // left, right. It leaves unless they compare so.
  CheckedAdd,
  CheckedSubtract,
  CheckedMultiply,
  Leave,

  Label,
  JumpIf,  // left, right, and the values for the phis
  Jump,
  Switch,
  Return,
  PassOn,  // Hands the call to another Entry: that one, and the parameters.
  Unreachable,
};

// Of Float64s, each that begins with Not is true for NaN.
enum class Condition : uint8_t {
  Equal,
  NotEqual,
  Less,
  NotLess,
  LessEqual,
  NotLessEqual,
  Below,  // Unsigned, as are the next three.
  NotBelow,
  BelowEqual,
  NotBelowEqual,
  SharesBits,
  NotSharesBits,
};
Condition opposite(Condition condition);

// What is in memory. The narrow ones are extended to an Int32 or a Float64.
enum class Width : uint8_t { Int8, Uint8, Int16, Uint16, Int32, Int64, Float32, Float64 };
Kind kind_of(Width width);

struct Access {
  Width width{};
  uint8_t scale = 1;  // Of the index.
  bool is_volatile : 1 = false;
  bool is_aligned : 1 = true;
  bool is_in_counted_loop : 1 = false;
};

// Of a Call.
enum class Convention : uint8_t {
  Plain,    // That of C.
  Sparing,  // `preserve_most`: it keeps more integer registers. Each target says which.
  Entry,    // `preserve_none`
};

// How often a JumpIf is taken. After `Mostly`, the code up to the next label is cold.
enum class Odds : uint8_t { Unknown, Rarely, Mostly, Counted };

struct Instruction {
  bool gives_value() const { return kind != Kind::None; }
  bool is_constant() const { return op == Op::Constant || op == Op::BufferAddress; }
  bool may_exit() const { return exit != ExitId::None; }
  bool has_effect() const {
    return !gives_value() || op == Op::Call || op == Op::Phi || may_exit() || access.is_volatile;
  }

  Op op;
  Kind kind = Kind::None;
  Condition condition{};
  Odds odds = Odds::Unknown;
  Convention convention{};
  Access access{};
  bool is_exact : 1 = false;       // Its result is known to fit.
  bool reports_value : 1 = false;  // To its exit: what a guard tested, or what a call gave.
  bool is_cold : 1 = false;
  uint32_t first_input = 0;
  uint32_t input_count = 0;
  SiteId site = SiteId::None;
  std::optional<uint32_t> guard{};
  ExitId exit = ExitId::None;
  Label label = Label::None;
  union {
    int64_t bits = 0;   // Of a Constant. An Int32 is extended with its sign.
    int32_t offset;     // Of a Load or a Store.
    BufferId buffer;    // Of a BufferAddress.
    uint32_t table;     // Of a Switch.
    float probability;  // Of a JumpIf whose odds are counted.
  };
};

struct LabelInfo {
  bool is_loop() const { return loop_end != Id::None; }

  Id first_jump = Id::None;
  Id position = Id::None;
  Id loop_end = Id::None;
  uint32_t phi_count = 0;
  bool is_cold = false;
  bool has_call = false;  // In its loop, and not in cold code.
};

inline Id phi_at(const LabelInfo& label, size_t index) { return Id(raw(label.position) + 1 + index); }

// Its labels have no phis, and no other jump leads to them.
struct SwitchTable {
  struct Target {
    Label label;
    float probability;
  };
  struct Case {
    int32_t value;
    uint32_t target;
  };
  std::vector<Target> targets;  // The last one takes any other value.
  std::vector<Case> cases;      // In order.
};

struct ExitValues {
  uint32_t first = 0;  // Among the inputs.
  uint32_t count = 0;
  bool follows_call = false;
};

struct Code {
  const Instruction& operator[](Id id) const { return instructions[raw(id)]; }
  const LabelInfo& operator[](Label label) const { return labels[raw(label)]; }
  std::span<const Id> inputs_of(const Instruction& instruction) const {
    return {inputs.data() + instruction.first_input, instruction.input_count};
  }
  // What the exit needs, after its reserved values. None is a constant.
  std::span<const Id> values_of(ExitId exit) const {
    return {inputs.data() + exits[raw(exit)].first, exits[raw(exit)].count};
  }

  std::vector<Instruction> instructions;
  std::vector<Id> inputs;
  std::vector<LabelInfo> labels;
  std::vector<SwitchTable> tables;
  std::vector<ExitValues> exits;
  std::vector<uint32_t> buffer_words;
  bool has_counted_loop = false;
};

}  // namespace hunch::lowered
