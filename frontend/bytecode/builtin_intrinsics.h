// frontend/bytecode/builtin_intrinsics.h: the intrinsics that only builtins written in JavaScript call.
// Each row is `X(Name, effects)`, as in intrinsics.h.
#pragma once

// clang-format off
#define HUNCH_BUILTIN_INTRINSICS(X)                                                                     \
  X(ThrowNotCallable,  Throws)    /* value */                                                           \
  X(IsTypedArray,      Pure)      /* value */                                                           \
  X(PlainSpeciesArray, Allocates) /* object, capacity: an empty array, or undefined for a subclass */   \
  /* Iterating a Map or a Set: see OrderedTable */                                                      \
  X(MapTable,          Allocates) /* value: throws unless it is a Map */                                \
  X(SetTable,          Allocates) /* value: throws unless it is a Set */                                \
  X(SeekEntry,         Pure)      /* table, index */                                                    \
  X(EntryKey,          Pure)      /* table, index */                                                    \
  X(EntryValue,        Pure)      /* table, index */                                                    \
  X(SuccessorTable,    Pure)      /* table */                                                           \
  X(IndexInSuccessor,  Pure)      /* table, index */
// clang-format on
