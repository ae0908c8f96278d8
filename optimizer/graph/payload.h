// optimizer/graph/payload.h: the constant operands of nodes. The table in ops.h says which one each operation has.
#pragma once

#include <variant>
#include <vector>

#include "deopt/optimized_code.h"
#include "optimizer/graph/field.h"
#include "optimizer/graph/helper.h"

namespace hunch::ir {

enum class Nothing : uint8_t {};
enum class ConstantBits : uint64_t {};
enum class Parameter : uint8_t { Callee, Receiver, NewTarget, Arguments, ArgumentCount };  // Of an Entry.
enum class ArgumentIndex : uint32_t {};
enum class Overflow : uint8_t { Wraps, Impossible };
enum class MinusZero : uint8_t { Fails, Ignored };
enum class Oddballs : uint8_t { Fail, Convert };    // Undefined, null and the booleans.
enum class ListBuffer : uint8_t { First, Second };  // One call can take two lists.
enum class Cost : int32_t {};                       // In bytes of bytecode.

struct TypedAccess {
  enum class Mode : uint8_t {
    Element,
    // Through a DataView, where the index counts bytes.
    LittleEndian,
    BigEndian,
  };
  bool operator==(const TypedAccess&) const = default;
  bool is_float() const { return kind == ElementsKind::Float32 || kind == ElementsKind::Float64; }
  Rep rep() const { return is_float() ? Rep::Float64 : Rep::Int32; }

  ElementsKind kind{};
  Mode mode{};
};

// What the inputs of a FrameState are: these registers, and then the arguments.
struct FrameLayout {
  SiteId site{};
  std::vector<Register> registers;
};

struct SwitchCase {
  int32_t value;
  uint32_t successor;
};
using SwitchCases = std::vector<SwitchCase>;

// The graph owns what these point to.
using FieldRef = const Field*;
using ShapesRef = const Shapes*;
using HelperRef = const Helper*;
using ObjectRef = const ObjectLayout*;
using FrameRef = const FrameLayout*;
using CasesRef = const SwitchCases*;

using Payload = std::variant<Nothing, ConstantBits, Parameter, ArgumentIndex, Overflow, MinusZero, Oddballs, ListBuffer,
                             Cost, Type, TypedAccess, FieldRef, ShapesRef, HelperRef, ObjectRef, FrameRef, CasesRef>;

}  // namespace hunch::ir
