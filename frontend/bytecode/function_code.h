// frontend/bytecode/function_code.h: what the front end produces for one function.
// Invariant: nothing here points into the JavaScript heap, and nothing but each instruction's `form` ever changes.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "frontend/bytecode/operands.h"
#include "frontend/source.h"

namespace hunch {

enum class FunctionKind : uint8_t {
  Script,
  Eval,
  Module,
  Normal,
  Arrow,
  Method,  // Also accessors, field initializers and static blocks.
  BaseConstructor,
  DerivedConstructor,
};

struct ReparseData;  // What the front end needs to parse the function again: see frontend/compiler.h.

// A function as the first parse leaves it: enough to make closures, and to compile it at its first call.
struct FunctionOutline {
  std::shared_ptr<const Source> source;
  std::u16string name;          // The `name` property.
  std::u16string display_name;  // For stacks and reports, if it differs: `Point.prototype.add = function` has one.
  SourceOffset start{};         // The text that toString gives.
  SourceOffset end{};
  FunctionKind kind = FunctionKind::Normal;
  bool is_strict = false;
  bool is_async = false;
  bool is_generator = false;
  uint16_t length = 0;  // The `length` property.
  std::shared_ptr<const ReparseData> reparse;

  bool is_class() const { return kind == FunctionKind::BaseConstructor || kind == FunctionKind::DerivedConstructor; }
  bool is_constructor() const { return is_class() || (kind == FunctionKind::Normal && !is_async && !is_generator); }
};

struct Constant {
  enum class Kind : uint8_t { Number, String, BigInt };
  Kind kind = Kind::Number;
  double number = 0;
  std::u16string text;  // For a BigInt, its literal without separators or the `n`.
};

struct JumpTable {
  int32_t low = 0;
  std::vector<BytecodeOffset> targets;  // For `low`, `low + 1` and so on.
};

// An exception thrown in [start, end) is put in `exception`, and control goes to `target`, at or after `end`.
struct ExceptionHandler {
  BytecodeOffset start{};
  BytecodeOffset end{};
  BytecodeOffset target{};
  Register exception{};
};

// Holds from `offset` up to the next entry. A property access points at its name, an operator at its token.
struct PositionEntry {
  BytecodeOffset offset{};
  SourceOffset position{};
};

struct SlotEntry {
  SlotKind kind{};
  uint32_t offset = 0;
  BytecodeOffset instruction{};
};

struct FunctionCode {
  std::vector<uint8_t> bytecode;
  uint16_t parameter_count = 0;    // Without a rest parameter.
  uint16_t variable_end = 0;       // A call sets the registers below this, and missing parameters, to undefined.
  uint16_t register_count = 0;     // In a function that suspends, equal to `variable_end`.
  bool reads_arguments = false;    // The frame has to keep the arguments as they were passed.
  bool has_dynamic_scope = false;  // Contains `with` or a direct `eval`.
  uint32_t feedback_size = 0;

  std::vector<Constant> constants;
  std::vector<std::shared_ptr<const FunctionOutline>> functions;
  std::vector<std::vector<ConstantIndex>> key_lists;  // Distinct names, none an array index.
  std::vector<JumpTable> jump_tables;
  std::vector<ExceptionHandler> handlers;  // Innermost first.
  std::vector<PositionEntry> positions;
  std::vector<SlotEntry> slots;            // Every slot but Case slots, in the order of their instructions.
  std::vector<int32_t> mapped_parameters;  // For CreateMappedArguments: each parameter's scope index, or -1.

  const uint8_t* at(BytecodeOffset offset) const { return bytecode.data() + raw(offset); }
  BytecodeOffset offset_of(const uint8_t* pc) const { return BytecodeOffset(pc - bytecode.data()); }
  SourceOffset position_of(BytecodeOffset offset) const;
  const ExceptionHandler* handler_for(BytecodeOffset offset) const;
};

}  // namespace hunch
