// frontend/bytecode/intrinsics.h: the operations that CallRuntime reaches. runtime/intrinsics/ implements them.
// Builtin source calls any of them as `%Name(...)`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "frontend/bytecode/builtin_intrinsics.h"
#include "frontend/bytecode/operands.h"

// clang-format off
#define HUNCH_LANGUAGE_INTRINSICS(X)                                                                              \
  X(ThrowTypeError,          Throws)    /* message */                                                             \
  X(ThrowRangeError,         Throws)    /* message */                                                             \
  X(ThrowReferenceError,     Throws)    /* message */                                                             \
  X(ThrowNotIterable,        Throws)    /* value */                                                               \
  X(ThrowNotAnObject,        Throws)    /* value that an iterator's method gave */                                \
  X(ThrowNotDestructurable,  Throws)    /* null or undefined */                                                   \
  X(ThrowNeedsNew,           Throws)                                                                              \
  X(ToObject,                Allocates) /* value */                                                               \
  X(ToLength,                Anything)  /* value */                                                               \
  X(ToIntegerOrInfinity,     Anything)  /* value */                                                               \
  X(IteratorSymbol,          Pure)      /* Symbol.iterator: the same value on every call */                       \
  /* Literals */                                                                                                  \
  X(CreateRegExp,            Allocates) /* pattern, flags */                                                      \
  X(FindTemplateObject,      Allocates) /* position: undefined the first time */                                  \
  X(CreateTemplateObject,    Anything)  /* position, cooked array, raw array */                                   \
  X(AppendElements,          Anything)  /* fresh array, values or holes...: gives the array */                    \
  X(AppendSpread,            Anything)  /* fresh array, iterable: gives the array */                              \
  X(CopyDataProperties,      Anything)  /* fresh object, source, excluded keys... */                              \
  X(SetLiteralPrototype,     Anything)  /* fresh object, value */                                                 \
  X(SetFunctionName,         Anything)  /* function, key, prefix or undefined */                                  \
  X(DefineGetter,            Anything)  /* object, key, function, is enumerable */                                \
  X(DefineSetter,            Anything)  /* object, key, function, is enumerable */                                \
  /* Classes */                                                                                                   \
  X(DefineClass,             Anything)  /* constructor, heritage or hole: gives the prototype */                  \
  X(DefineMethod,            Anything)  /* object, key, function */                                               \
  X(CreatePrivateSymbol,     Allocates) /* description */                                                         \
  X(HasPrivate,              Allocates) /* value, private symbol */                                               \
  X(GetSuperKeyed,           Anything)  /* prototype, key, receiver */                                            \
  X(SetSuperKeyed,           Anything)  /* prototype, key, receiver, value, is strict */                          \
  /* Variables that are properties */                                                                             \
  X(DeleteProperty,          Anything)  /* value, key, is strict */                                               \
  X(DeleteGlobal,            Anything)  /* name */                                                                \
  X(CheckGlobalLexical,      Anything)  /* name: throws unless it can be declared so */                           \
  X(CheckGlobalVariable,     Anything)  /* name, is a function */                                                 \
  X(DeclareGlobalLexical,    Anything)  /* name, is constant */                                                   \
  X(InitializeGlobalLexical, Anything)  /* name, value */                                                         \
  X(DeclareGlobalVariable,   Anything)  /* name, is deletable: does nothing if the name is lexical */             \
  X(DeclareGlobalFunction,   Anything)  /* name, is deletable, function */                                        \
  X(SetHoistedGlobal,        Anything)  /* name, function from a block: does nothing if the name is lexical */    \
  X(CreateVariableObject,    Allocates) /* holds the variables that a sloppy direct eval declares */              \
  X(DeclareEvalVariable,     Anything)  /* variable object, name */                                               \
  X(HasObjectBinding,        Anything)  /* object, name, obeys Symbol.unscopables */                              \
  X(GetObjectBinding,        Anything)  /* object, name, is strict */                                             \
  X(SetObjectBinding,        Anything)  /* object, name, is strict, value */                                      \
  X(IsEval,                  Pure)      /* value */                                                               \
  X(DirectEval,              Anything)  /* closure that describes the call site, text */                          \
  /* Iteration */                                                                                                 \
  X(ResumeArrayIterator,     Allocates) /* array, index: the iterator that ArrayNext stood in for */              \
  X(GetAsyncIterator,        Anything)  /* value */                                                               \
  /* Functions that suspend */                                                                                    \
  X(CreateGenerator,         Anything)  /* function: also for async generators */                                 \
  X(FinishGenerator,         Anything)  /* generator that is not async, and has returned or thrown */             \
  X(CreateAsyncCall,         Allocates) /* function */                                                            \
  X(Await,                   Anything)  /* generator, value: gives what Suspend returns */                        \
  X(ResolveAsyncCall,        Anything)  /* generator, value: gives the promise */                                 \
  X(RejectAsyncCall,         Anything)  /* generator, reason: gives the promise */                                \
  /* `using` */                                                                                                   \
  X(CreateResourceList,      Allocates)                                                                           \
  X(AddResource,             Anything)  /* list, value, is async */                                               \
  X(RecordDisposalError,     Anything)  /* list, error */                                                         \
  X(DisposeResources,        Anything)  /* list: gives a value to await, or at the end the hole, or throws */     \
  /* Modules */                                                                                                   \
  X(DynamicImport,           Anything)  /* specifier, options */                                                  \
  X(ImportMeta,              Anything)
// clang-format on

#define HUNCH_INTRINSICS(X) HUNCH_LANGUAGE_INTRINSICS(X) HUNCH_BUILTIN_INTRINSICS(X)

namespace hunch {

enum class IntrinsicEffects : uint8_t {
  Pure,       // Only reads, and never throws.
  Allocates,  // May allocate or throw, but runs no JavaScript and changes no existing object.
  Throws,     // As Allocates, and never returns.
  Anything,
};

enum class Intrinsic : uint16_t {
#define HUNCH_ENUMERATOR(name, effects) name,
  HUNCH_INTRINSICS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};

struct IntrinsicDescription {
  const char* name;
  IntrinsicEffects effects;
};

inline constexpr IntrinsicDescription intrinsic_descriptions[] = {
#define HUNCH_ROW(name, effects) {#name, IntrinsicEffects::effects},
    HUNCH_INTRINSICS(HUNCH_ROW)
#undef HUNCH_ROW
};
inline constexpr size_t intrinsic_count = sizeof(intrinsic_descriptions) / sizeof(IntrinsicDescription);

constexpr const char* name_of(Intrinsic intrinsic) { return intrinsic_descriptions[raw(intrinsic)].name; }
constexpr IntrinsicEffects effects_of(Intrinsic intrinsic) { return intrinsic_descriptions[raw(intrinsic)].effects; }

// How a suspended function goes on: the `mode` of Restore.
enum class ResumeMode : int32_t { Next, Throw, Return };

}  // namespace hunch
