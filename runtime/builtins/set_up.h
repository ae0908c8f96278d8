// runtime/builtins/set_up.h: the parts of the standard library, in the order in which a realm sets them up.
// The part `name` is made by `set_up_name(Realm&)`, and may use the parts before it.
#pragma once

namespace hunch {

class Realm;

// clang-format off
#define HUNCH_LIBRARY_PARTS(PART) \
  PART(object)                    \
  PART(object_prototype)          \
  PART(function_prototype)        \
  PART(errors)                    \
  PART(symbol)                    \
  PART(iterator)                  \
  PART(array)                     \
  PART(array_mutators)            \
  PART(array_readers)             \
  PART(array_iteration)           \
  PART(array_sort)                \
  PART(array_buffer)              \
  PART(typed_array)               \
  PART(typed_array_prototype)     \
  PART(data_view)                 \
  PART(uint8_array)               \
  PART(atomics)                   \
  PART(collections)               \
  PART(set_algebra)               \
  PART(weak_collections)          \
  PART(weak_references)           \
  PART(math)                      \
  PART(global_functions)          \
  PART(boolean)                   \
  PART(number)                    \
  PART(bigint)                    \
  PART(string)                    \
  PART(regexp)                    \
  PART(json)                      \
  PART(date)                      \
  PART(function_constructors)     \
  PART(async_iteration)           \
  PART(generators)                \
  PART(promise)                   \
  PART(disposable_stacks)         \
  PART(reflect)                   \
  PART(iterator_helpers)          \
  PART(iterator_joining)          \
  PART(proxy)
// clang-format on

#define HUNCH_DECLARATION(name) void set_up_##name(Realm& realm);
HUNCH_LIBRARY_PARTS(HUNCH_DECLARATION)
#undef HUNCH_DECLARATION

}  // namespace hunch
