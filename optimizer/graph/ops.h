// optimizer/graph/ops.h: the operations of the graph, with what each gives and what it needs of each input.
// The verifier holds every node to its row after each pass. docs/optimizer.md has the rules behind the columns.
#pragma once

#include <array>
#include <cstdint>

#include "optimizer/graph/payload.h"

// clang-format off
#define HUNCH_IR_OPS(OP)                                                                                               \
  /* name                category    heap      result    payload      inputs */                                        \
  OP(Constant,           Floating,   Keeps,    Stated,   ConstantBits)                                                 \
  OP(Box,                Floating,   Keeps,    Boxed,    Nothing,     Unboxed)                                         \
  OP(FrameState,         Floating,   Keeps,    Nothing,  FrameRef,    More)         /* Its `state` is the caller's. */ \
  OP(VirtualObject,      Floating,   Keeps,    NewCell,  ObjectRef,   Contents)     /* For an exit to allocate. */     \
  OP(Parameter,          Pinned,     Keeps,    Stated,   Parameter)                                                    \
  OP(Argument,           Pinned,     Keeps,    Value,    ArgumentIndex)             /* Undefined if it is missing. */  \
  OP(Phi,                Pinned,     Keeps,    Stated,   Nothing,     MoreLikeResult)                                  \
                                                                                                                       \
  /* Each gives its first input again, with more claims. */                                                            \
  OP(Refine,             Pinned,     Keeps,    Refined,  Nothing,     Any)          /* Because of the path to here. */ \
  OP(RefineBy,           Pure,       Keeps,    Refined,  Nothing,     Any, Reason)                                     \
  OP(InBounds,           Pinned,     Keeps,    Refined,  Nothing,     Int32, Int32) /* Of a length. */                 \
  OP(OfFunction,         Pinned,     Keeps,    Refined,  Nothing,     Tagged) /* Has its layout of variables. */       \
  OP(GuardType,          Guard,      Keeps,    Refined,  Type,        Tagged)                                          \
  OP(GuardShape,         Guard,      Keeps,    Refined,  ShapesRef,   Tagged)                                          \
  OP(GuardFunction,      Guard,      Keeps,    Refined,  Nothing,     Closure, Tagged, Tagged) /* Has, and wants */    \
  OP(GuardBounds,        Guard,      Keeps,    Refined,  Nothing,     Int32, Int32)                                    \
  OP(GuardPresent,       Guard,      Keeps,    Refined,  FieldRef,    Index, Owner) /* Is no hole. */                  \
                                                                                                                       \
  OP(Guard,              Guard,      Keeps,    Nothing,  Nothing,     Bool, More)   /* What it tested, for the log. */ \
  OP(GuardValue,         Guard,      Keeps,    Nothing,  Nothing,     Tagged, Tagged)                                  \
  OP(GuardInt32,         Guard,      Keeps,    Int32,    Nothing,     Tagged)       /* May fail for a whole double. */ \
  OP(GuardNumber,        Guard,      Keeps,    Float64,  Oddballs,    Tagged)                                          \
  /* These fail if the result is no int32. */                                                                          \
  OP(CheckedAdd,         Checked,    Keeps,    Int32,    Nothing,     Int32, Int32)                                    \
  OP(CheckedSubtract,    Checked,    Keeps,    Int32,    Nothing,     Int32, Int32)                                    \
  OP(CheckedMultiply,    Checked,    Keeps,    Int32,    MinusZero,   Int32, Int32)                                    \
  OP(CheckedDivide,      Checked,    Keeps,    Int32,    Nothing,     Int32, Int32)                                    \
  OP(CheckedRemainder,   Checked,    Keeps,    Int32,    Nothing,     Int32, Int32)                                    \
  OP(CheckedToInt32,     Checked,    Keeps,    Int32,    MinusZero,   Float64)                                         \
                                                                                                                       \
  OP(UnboxInt32,         Pure,       Keeps,    Int32,    Nothing,     TaggedInt32)                                     \
  OP(UnboxNumber,        Pure,       Keeps,    Float64,  Nothing,     TaggedNumber)                                    \
  OP(Int32ToFloat64,     Pure,       Keeps,    Whole,    Nothing,     Int32)                                           \
  OP(Uint32ToFloat64,    Pure,       Keeps,    Float64,  Nothing,     Int32)                                           \
  OP(BoolToInt32,        Pure,       Keeps,    Int32,    Nothing,     Bool)                                            \
  OP(Int32ToWord,        Pure,       Keeps,    Word,     Nothing,     Int32)                                           \
  OP(WordToInt32,        Pure,       Keeps,    Int32,    Nothing,     Word)                                            \
  OP(Truncate,           Pure,       Keeps,    Int32,    Nothing,     Float64)      /* The language's ToInt32. */      \
  OP(ClampToByte,        Pure,       Keeps,    Int32,    Nothing,     Float64)                                         \
  OP(PurifyNaN,          Pure,       Keeps,    Float64,  Nothing,     Float64)                                         \
                                                                                                                       \
  OP(IntAdd,             Pure,       Keeps,    LikeLast, Overflow,    Integer, LikeFirst)                              \
  OP(IntSubtract,        Pure,       Keeps,    LikeLast, Overflow,    Integer, LikeFirst)                              \
  OP(IntMultiply,        Pure,       Keeps,    LikeLast, Overflow,    Integer, LikeFirst)                              \
  OP(IntDivide,          Pure,       Keeps,    LikeLast, Nothing,     Integer, Positive)                               \
  OP(IntMin,             Pure,       Keeps,    LikeLast, Nothing,     Integer, LikeFirst)                              \
  OP(IntMax,             Pure,       Keeps,    LikeLast, Nothing,     Integer, LikeFirst)                              \
  OP(CountLeadingZeros,  Pure,       Keeps,    Int32,    Nothing,     Int32)                                           \
  OP(BitAnd,             Pure,       Keeps,    LikeLast, Nothing,     IntegerOrBool, LikeFirst)                        \
  OP(BitOr,              Pure,       Keeps,    LikeLast, Nothing,     IntegerOrBool, LikeFirst)                        \
  OP(BitXor,             Pure,       Keeps,    LikeLast, Nothing,     IntegerOrBool, LikeFirst)                        \
  OP(ShiftLeft,          Pure,       Keeps,    Int32,    Nothing,     Int32, Int32)                                    \
  OP(ShiftRight,         Pure,       Keeps,    Int32,    Nothing,     Int32, Int32)                                    \
  OP(ShiftRightUnsigned, Pure,       Keeps,    Int32,    Nothing,     Int32, Int32)                                    \
                                                                                                                       \
  OP(FloatAdd,           Pure,       Keeps,    Float64,  Nothing,     Float64, Float64)                                \
  OP(FloatSubtract,      Pure,       Keeps,    Float64,  Nothing,     Float64, Float64)                                \
  OP(FloatMultiply,      Pure,       Keeps,    Float64,  Nothing,     Float64, Float64)                                \
  OP(FloatDivide,        Pure,       Keeps,    Float64,  Nothing,     Float64, Float64)                                \
  OP(FloatMin,           Pure,       Keeps,    Float64,  Nothing,     Float64, Float64)                                \
  OP(FloatMax,           Pure,       Keeps,    Float64,  Nothing,     Float64, Float64)                                \
  OP(FloatNegate,        Pure,       Keeps,    Float64,  Nothing,     Float64)                                         \
  OP(FloatAbs,           Pure,       Keeps,    Float64,  Nothing,     Float64)                                         \
  OP(FloatSqrt,          Pure,       Keeps,    Float64,  Nothing,     Float64)                                         \
  OP(FloatFloor,         Pure,       Keeps,    Float64,  Nothing,     Float64)                                         \
  OP(FloatCeil,          Pure,       Keeps,    Float64,  Nothing,     Float64)                                         \
  OP(FloatTrunc,         Pure,       Keeps,    Float64,  Nothing,     Float64)                                         \
  OP(FloatRound,         Pure,       Keeps,    Float64,  Nothing,     Float64)                                         \
  OP(RoundToFloat32,     Pure,       Keeps,    Float64,  Nothing,     Float64)                                         \
                                                                                                                       \
  OP(Equal,              Pure,       Keeps,    Bool,     Nothing,     Any, Comparable) /* Of Tagged values: bits. */   \
  OP(Less,               Pure,       Keeps,    Bool,     Nothing,     Numeric, LikeFirst)                              \
  OP(LessEqual,          Pure,       Keeps,    Bool,     Nothing,     Numeric, LikeFirst)                              \
  OP(UnsignedLess,       Pure,       Keeps,    Bool,     Nothing,     Integer, LikeFirst)                              \
  OP(Not,                Pure,       Keeps,    Bool,     Nothing,     Bool)                                            \
  OP(Select,             Pure,       Keeps,    LikeLast, Nothing,     Bool, LikeResult, LikeResult)                    \
  OP(HasType,            Pure,       Keeps,    Bool,     Type,        Tagged)                                          \
  OP(IsBoxedInt32,       Pure,       Keeps,    Bool,     Nothing,     Tagged)       /* Would GuardInt32 pass? */       \
  OP(HasThrown,          Pure,       Keeps,    Bool,     Nothing,     Tagged)       /* Of a call that is caught. */    \
  OP(ToBoolean,          Pure,       Keeps,    Bool,     Type,        Any)          /* The type gets a fast path. */   \
  OP(StrictEqual,        Pure,       Collects, Bool,     Nothing,     Tagged, Tagged)                                  \
  OP(Characters,         Pure,       Collects, Word,     Nothing,     String)       /* Joins a rope. */                \
  OP(FromCodeUnit,       Pure,       Collects, String,   Nothing,     Int32)                                           \
                                                                                                                       \
  OP(HasShape,           Reads,      Keeps,    Bool,     ShapesRef,   Tagged)                                          \
  OP(HasElement,         Reads,      Keeps,    Bool,     FieldRef,    Index, Owner)                                    \
  OP(LoadField,          Reads,      Keeps,    Loaded,   FieldRef,    Owner)                                           \
  OP(LoadElement,        Reads,      Keeps,    Loaded,   FieldRef,    Owner, Index)                                    \
  OP(LoadBytes,          Reads,      Keeps,    Loaded,   FieldRef,    Owner)        /* Keeps their owner alive. */     \
  OP(LoadTyped,          Reads,      Keeps,    Typed,    TypedAccess, Word, Index)                                     \
  OP(LoadCodeUnit,       Reads,      Keeps,    Int32,    Nothing,     Word, Index, Bool) /* Is it wide? */             \
  OP(ProbeStubCache,     Reads,      Keeps,    Probed,   Nothing,     Tagged, Tagged, Word) /* Object, key, cache */   \
  OP(StoreField,         Effect,     Keeps,    Nothing,  FieldRef,    Owner, Stored)                                   \
  OP(AddField,           Effect,     Keeps,    Nothing,  FieldRef,    Owner, Stored) /* StoreShape comes next. */      \
  OP(StoreShape,         Effect,     Keeps,    Refined,  ShapesRef,   Object)                                          \
  OP(StoreElement,       Effect,     Keeps,    Nothing,  FieldRef,    Owner, Stored, Index)                            \
  OP(StoreTyped,         Effect,     Keeps,    Nothing,  TypedAccess, Word, TypedValue, Index)                         \
  OP(Barrier,            Effect,     Keeps,    Nothing,  FieldRef,    Cell, Tagged, More) /* As for its store. */      \
  OP(BarrierForAll,      Effect,     Keeps,    Nothing,  Nothing,     Cell)         /* For each of its fields. */      \
  OP(Allocate,           Fresh,      Collects, NewCell,  ObjectRef,   Contents)                                        \
  OP(ValueList,          Fresh,      Keeps,    Word,     ListBuffer,  MoreWords)    /* In memory, for one call. */     \
                                                                                                                       \
  OP(CallPure,           Reads,      Collects, Returned, HelperRef,   Parameters)   /* Depends on what it `reads`. */  \
  OP(CallLeaf,           Effect,     Collects, Returned, HelperRef,   More)                                            \
  /* These leave through their frame state if they invalidate this code, or throw and are not caught. */               \
  OP(Call,               Effect,     Collects, Value,    HelperRef,   More)                                            \
  OP(CallEntry,          Effect,     Collects, Value,    Nothing,     Word, More)                                      \
  OP(ConstructEntry,     Effect,     Collects, Object,   Nothing,     Word, Tagged, Tagged, More)                      \
  OP(CountHotness,       Effect,     Collects, Nothing,  Cost)                      /* Leaves for better code. */      \
  OP(PollInterrupt,      Effect,     Keeps,    Nothing,  Nothing)                                                      \
  OP(Assert,             Effect,     Keeps,    Nothing,  HelperRef,   Word, More)   /* A Claim, for --verify. */       \
                                                                                                                       \
  OP(Goto,               Terminator, Keeps,    Nothing,  Nothing)                                                      \
  OP(Branch,             Terminator, Keeps,    Nothing,  Nothing,     Bool)                                            \
  OP(Switch,             Terminator, Keeps,    Nothing,  CasesRef,    Int32)        /* Else the last successor. */     \
  OP(Return,             Terminator, Keeps,    Nothing,  Nothing,     Tagged)                                          \
  OP(Deoptimize,         Terminator, Keeps,    Nothing,  Nothing)                                                      \
  OP(Unreachable,        Terminator, Keeps,    Nothing,  Nothing)
// clang-format on

namespace hunch::ir {

enum class Op : uint8_t {
#define HUNCH_ENUMERATOR(name, ...) name,
  HUNCH_IR_OPS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};

// What the passes may do with a node.
enum class Category : uint8_t {
  Floating,  // In no block: it is computed wherever it is used.
  Pinned,    // Stays where it is, if it is used.
  Pure,      // May be computed wherever its inputs exist.
  Reads,     // Likewise, and is valid until something writes what it reads.
  Checked,   // Arithmetic that may exit. A root: its range may be in use although its value is not.
  Guard,     // A test that may exit. A root too.
  Fresh,     // Gives a new result each time. Dropped if unused.
  Effect,
  Terminator,
};

// Whether the collector may run, and the code then go on.
enum class HeapUse : uint8_t { Keeps, Collects };

// The representation and type of what a node gives.
enum class Result : uint8_t {
  Nothing,
  Int32,
  Float64,
  Whole,  // A Float64 of type Int32.
  Bool,
  Word,
  Value,
  String,
  Object,
  Probed,    // A value or the hole.
  Boxed,     // Tagged, and of its input's type.
  Refined,   // Its first input.
  LikeLast,  // Has its last input's representation.
  Loaded,    // As its Field says.
  Typed,     // As its TypedAccess says.
  Returned,  // As its Helper says.
  NewCell,   // As its ObjectLayout says.
  Stated,    // By whoever makes the node.
};

// The representation that an input must have, and what must be proved of it.
enum class Need : uint8_t {
  End,  // There are no more inputs.
  Any,
  Reason,  // The guard, or the refined value, on which a claim rests.
  Int32,
  Float64,
  Bool,
  Word,
  Tagged,
  Unboxed,        // Int32, Float64 or Bool.
  Integer,        // Int32 or Word.
  IntegerOrBool,  // Int32, Word or Bool.
  Numeric,        // Int32, Word or Float64.
  LikeFirst,      // Has the first input's representation.
  LikeResult,
  Comparable,  // Like the first. If they are Tagged, one is no number, as equal numbers can differ in their bits.
  Positive,    // Like the first, and plainly above 0.
  // Tagged, and proved to have that type.
  TaggedInt32,
  TaggedNumber,
  String,
  Object,
  Closure,
  Cell,
  Owner,       // Proved to have the node's Field.
  Stored,      // Fit for that Field.
  Index,       // An Int32 that is proved to be in bounds.
  TypedValue,  // Fit for the node's TypedAccess.
  // These stand for all the remaining inputs.
  More,
  MoreWords,  // Tagged or Word.
  MoreLikeResult,
  Contents,    // One for each field of the node's ObjectLayout, and fit for it.
  Parameters,  // One for each parameter of the node's Helper, and fit for it.
};

struct Operation {
  const char* name;
  Category category;
  HeapUse heap;
  Result result;
  Payload default_payload;
  std::array<Need, 5> inputs;
};

inline const Operation& operation_of(Op op) {
  using enum Need;
#define HUNCH_ROW(name, category, heap, result, payload, ...) \
  {#name, Category::category, HeapUse::heap, Result::result, ir::payload{}, {__VA_ARGS__}},
  static constexpr Operation table[] = {HUNCH_IR_OPS(HUNCH_ROW)};
#undef HUNCH_ROW
  return table[raw(op)];
}

inline const char* name_of(Op op) { return operation_of(op).name; }

}  // namespace hunch::ir
