// optimizer/graph/ops.h: the operations of the graph. `immediate` and `detail` are a node's two constant operands.
#pragma once

#include <cstdint>

// clang-format off
#define HUNCH_IR_OPS(OP)                                                                                             \
  OP(Constant,      Floating) /* immediate: the bits */                                                              \
  OP(Box,           Floating) /* Any unboxed value. A whole Float64 becomes an int32. */                             \
  OP(BoxDouble,     Floating) /* A Float64 that stays a double */                                                    \
  OP(FrameState,    Floating) /* detail: its FrameLayout. Inputs: registers, then arguments. state: the caller's. */ \
  OP(VirtualObject, Floating) /* A removed allocation, in a frame state. detail: its ObjectLayout. */                \
  OP(Parameter,     Pinned)   /* detail: which parameter of the Entry */                                             \
  OP(Argument,      Pinned)   /* detail: which JavaScript argument, undefined if it is missing */                    \
  OP(Phi,           Pinned)                                                                                          \
                                                                                                                     \
  OP(UnboxInt32, Pure) OP(UnboxDouble, Pure) OP(UnboxNumber, Pure)                                                   \
  OP(Int32ToFloat64, Pure) OP(Uint32ToFloat64, Pure) OP(BoolToInt32, Pure) OP(Int32ToWord, Pure)                     \
  OP(WordToInt32, Pure)                                                                                              \
  OP(Truncate,    Pure)       /* ToInt32 of a Float64 */                                                             \
  OP(ClampToByte, Pure)                                                                                              \
  /* On Int32 or Word. They wrap, unless detail is 1: then they are known not to overflow. */                        \
  OP(IntAdd, Pure) OP(IntSubtract, Pure) OP(IntMultiply, Pure)                                                       \
  OP(IntDivide,   Pure)       /* By a positive constant */                                                           \
  OP(IntMin, Pure) OP(IntMax, Pure) OP(CountLeadingZeros, Pure)                                                      \
  OP(BitAnd, Pure) OP(BitOr, Pure) OP(BitXor, Pure)                                                                  \
  OP(ShiftLeft, Pure) OP(ShiftRight, Pure) OP(ShiftRightUnsigned, Pure)                                              \
  OP(FloatAdd, Pure) OP(FloatSubtract, Pure) OP(FloatMultiply, Pure) OP(FloatDivide, Pure)                           \
  OP(FloatMin, Pure) OP(FloatMax, Pure) OP(FloatNegate, Pure) OP(FloatAbs, Pure) OP(FloatSqrt, Pure)                 \
  OP(FloatFloor, Pure) OP(FloatCeil, Pure) OP(FloatTrunc, Pure) OP(FloatRound, Pure) OP(RoundToFloat32, Pure)        \
  /* Both inputs have one representation. Equal compares a Tagged value's bits. */                                   \
  OP(Equal, Pure) OP(Less, Pure) OP(LessEqual, Pure) OP(UnsignedLess, Pure) OP(Not, Pure) OP(Select, Pure)           \
  OP(HasType,     Reads)      /* detail: the Type */                                                                 \
  OP(HasShape,    Reads)      /* detail: the shape set */                                                            \
  OP(ToBoolean,   Reads)      /* detail: the Type that it has had, which gets a fast path */                         \
  OP(StrictEqual, Reads)                                                                                             \
                                                                                                                     \
  /* These leave through their frame state if the result is no int32. A detail of 1 means that -0 can pass as 0. */  \
  OP(CheckedAdd, Checked) OP(CheckedSubtract, Checked) OP(CheckedMultiply, Checked)                                  \
  OP(CheckedDivide, Checked) OP(CheckedRemainder, Checked) OP(CheckedToInt32, Checked)                               \
  OP(Guard,       Guard)      /* That a Bool is true. A second input is only for the log. */                         \
  OP(GuardType,   Guard)      /* detail: the Type */                                                                 \
  OP(GuardShape,  Guard)      /* detail: the shape set. immediate: 1 if the value is known to be a cell. */          \
  OP(GuardValue,  Guard)      /* That the first input is the second, a constant */                                   \
  OP(GuardBounds, Guard)      /* index, length. Gives the index. */                                                  \
  OP(GuardInt32,  Guard)      /* Unboxes */                                                                          \
  OP(GuardNumber, Guard)      /* Unboxes. detail: 1 to convert undefined, null and booleans too. */                  \
                                                                                                                     \
  OP(Load,         Reads)     /* base. immediate: the offset. detail: 1 to load a single byte. */                    \
  OP(LoadElement,  Reads)     /* ValueArray, index */                                                                \
  OP(LoadTyped,    Reads)     /* data, index. detail: the ElementsKind. immediate: the TypedAccess. */               \
  OP(TypedData,    Reads)     /* Loads the address of bytes at offset `immediate`, and keeps their owner alive. */   \
  OP(Characters,   Reads)     /* The address of a string's characters. Joins a rope. */                              \
  OP(LoadCodeUnit, Reads)     /* characters, index, is wide */                                                       \
  OP(ProbeStubCache, Reads)   /* object, key. immediate: the entries. May give the hole. */                          \
  OP(Store,        Effect)    /* base, value. immediate: the offset. */                                              \
  OP(StoreElement, Effect)    /* ValueArray, value, index */                                                         \
  OP(StoreTyped,   Effect)    /* data, value, index. The rest is as for LoadTyped. */                                \
  OP(Allocate,     Fresh)     /* immediate: the header. detail: the size. The rest is zero. */                       \
  OP(ValueList,    Fresh)     /* Its inputs in memory, for the next call. detail: which of two buffers. */           \
  OP(CallPure,     Reads)     /* address, arguments. The result depends only on them, and on what it `reads`. */     \
  /* address, arguments. With a frame state it may throw or invalidate this code, and then leaves through that. */   \
  OP(Call,         Effect)    /* detail: 1 if it constructs, so that its third input stands in for a primitive. */   \
  OP(CountHotness, Effect)    /* In quick code. detail: the cost. Leaves if better code is ready. */                 \
  OP(PollInterrupt, Effect)                                                                                          \
                                                                                                                     \
  OP(Goto, Terminator) OP(Branch, Terminator)                                                                        \
  OP(Switch,      Terminator) /* On an Int32. detail: its SwitchCases. The last successor takes any other. */        \
  OP(Return, Terminator) OP(Deoptimize, Terminator) OP(Unreachable, Terminator)
// clang-format on

namespace hunch::ir {

enum class Op : uint8_t {
#define HUNCH_ENUMERATOR(name, category) name,
  HUNCH_IR_OPS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};

// What the passes may do with a node.
enum class Category : uint8_t {
  Floating,  // In no block: it is computed wherever it is used.
  Pinned,    // Stays where it is, if it is used.
  Pure,      // May be computed anywhere.
  Reads,     // Safe only after the guards on its inputs, and valid until something writes what it reads.
  Checked,   // Pure, but may exit. Dropped if unused.
  Guard,     // Kept even if unused, as later nodes rely on it.
  Fresh,     // Gives a new result each time. Dropped if unused.
  Effect,
  Terminator,
};

constexpr Category category_of(Op op) {
#define HUNCH_CATEGORY(name, category) Category::category,
  constexpr Category categories[] = {HUNCH_IR_OPS(HUNCH_CATEGORY)};
#undef HUNCH_CATEGORY
  return categories[static_cast<uint8_t>(op)];
}

constexpr const char* name_of(Op op) {
#define HUNCH_NAME(name, category) #name,
  constexpr const char* names[] = {HUNCH_IR_OPS(HUNCH_NAME)};
#undef HUNCH_NAME
  return names[static_cast<uint8_t>(op)];
}

// A set of disjoint parts of the heap, one bit each. Two accesses with no part in common cannot touch the same memory.
using Regions = uint64_t;
namespace region {
inline constexpr Regions none = 0;  // Also: what never changes.
inline constexpr Regions object_shapes = 1 << 0;
inline constexpr Regions array_shapes = 1 << 1;
inline constexpr Regions slot_pointers = 1 << 2;
inline constexpr Regions element_pointers = 1 << 3;
inline constexpr Regions array_lengths = 1 << 4;
inline constexpr Regions number_elements = 1 << 5;  // So that storing into a row does not hide the table of rows.
inline constexpr Regions other_elements = 1 << 6;
inline constexpr Regions elements = number_elements | other_elements;
inline constexpr Regions typed_elements = 1 << 7;
inline constexpr Regions tables = 1 << 8;  // Of maps and sets.
inline constexpr Regions engine = 1 << 9;  // Whatever only calls change, such as a function's entry.
inline constexpr int first_named = 10;     // The rest are dealt out to field names, scope slots and global variables.
inline constexpr Regions all = ~Regions{0};
inline constexpr Regions named = all << first_named;
}  // namespace region

// Through a DataView, the index counts bytes.
enum class TypedAccess : uint8_t { Element, LittleEndian, BigEndian };

}  // namespace hunch::ir
