// deopt/frame_state.h: where each interpreter register lives at one exit from optimized code.
// Invariant: every register that is live where a frame resumes has a value here, so resuming repeats no side effect.
#pragma once

#include <vector>

#include "frontend/bytecode/operands.h"

namespace hunch {

class FunctionInfo;

// How 64 bits that optimized code holds become what the interpreter needs.
enum class ValueFormat : uint8_t {
  Bits,  // A Value or a pointer already.
  Int32,
  Number,  // A double, boxed as an int32 if it can be.
  Double,  // A double that stays one.
  Boolean,
  Bits32,  // Half a word of an object, such as its shape id.
};

struct ExitValue {
  enum class Source : uint8_t { Live, Constant, Object };
  Source source = Source::Constant;
  ValueFormat format = ValueFormat::Bits;
  uint64_t payload = 0;  // An index into the exit's live values or its objects, or the bits themselves.
};

// A cell whose allocation escape analysis removed.
struct ExitObject {
  struct Field {
    uint32_t offset;
    ExitValue value;
  };
  uint32_t size = 0;
  uint64_t header = 0;
  std::vector<Field> fields;
};

struct ExitFrame {
  struct RegisterValue {
    Register id;
    ExitValue value;
  };
  FunctionInfo* function = nullptr;
  BytecodeOffset offset{};
  std::vector<RegisterValue> registers;
  // For a function that reads its arguments: each of them if it was inlined, and otherwise their address and count.
  // OSR code has the address of the interpreter's registers here instead.
  std::vector<ExitValue> arguments;
};

struct Exit {
  // The first live value is the call's result, or the index of the guard that failed. The second is what it tested.
  static constexpr uint32_t reserved_live_values = 2;

  // After a call, the instruction is completed or throws. After a guard, the interpreter runs it from its start.
  bool follows_call = false;
  uint32_t live_count = reserved_live_values;
  std::vector<ExitFrame> frames;  // Outermost first. All but the last are in the middle of a call.
  std::vector<ExitObject> objects;
};

}  // namespace hunch
