// runtime/names.h: the property keys that the engine itself uses often. Any other comes from Realm::key.
#pragma once

#include "runtime/objects/property_key.h"

// clang-format off
#define HUNCH_NAMES(NAME)                                                                                             \
  NAME(length) NAME(name) NAME(prototype) NAME(constructor) NAME(message) NAME(stack) NAME(cause) NAME(value)         \
  NAME(done) NAME(next) NAME(then) NAME(get) NAME(set) NAME(has) NAME(add) NAME(size) NAME(keys) NAME(writable)       \
  NAME(enumerable) NAME(configurable) NAME(toString) NAME(valueOf) NAME(toJSON) NAME(callee) NAME(caller)             \
  NAME(arguments) NAME(lastIndex) NAME(index) NAME(input) NAME(groups) NAME(indices) NAME(exec) NAME(flags)           \
  NAME(source) NAME(raw) NAME(resolve) NAME(reject) NAME(join) NAME(apply) NAME(construct) NAME(defineProperty)       \
  NAME(deleteProperty) NAME(getOwnPropertyDescriptor) NAME(getPrototypeOf) NAME(setPrototypeOf) NAME(isExtensible)    \
  NAME(preventExtensions) NAME(ownKeys) NAME(undefined) NAME(null) NAME(object) NAME(boolean) NAME(number)            \
  NAME(string) NAME(symbol) NAME(bigint) NAME(function) NAME(NaN) NAME(Infinity)

// Those that C++ reserves. Their fields end in an underscore.
#define HUNCH_KEYWORD_NAMES(NAME) NAME(return) NAME(throw) NAME(default) NAME(true) NAME(false)

#define HUNCH_WELL_KNOWN_SYMBOLS(NAME)                                                                                \
  NAME(asyncDispose) NAME(asyncIterator) NAME(dispose) NAME(hasInstance) NAME(isConcatSpreadable) NAME(iterator)      \
  NAME(match) NAME(matchAll) NAME(replace) NAME(search) NAME(species) NAME(split) NAME(toPrimitive)                   \
  NAME(toStringTag) NAME(unscopables)
// clang-format on

namespace hunch {

#define HUNCH_KEY(name) PropertyKey name;
#define HUNCH_KEYWORD_KEY(name) PropertyKey name##_;
struct Names {
  HUNCH_NAMES(HUNCH_KEY)
  HUNCH_KEYWORD_NAMES(HUNCH_KEYWORD_KEY)
};
struct WellKnownSymbols {
  HUNCH_WELL_KNOWN_SYMBOLS(HUNCH_KEY)
};
#undef HUNCH_KEY
#undef HUNCH_KEYWORD_KEY

}  // namespace hunch
