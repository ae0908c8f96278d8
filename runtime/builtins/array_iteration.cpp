// runtime/builtins/array_iteration.cpp: the methods of Array.prototype that call back or iterate.
// They are written in JavaScript, so that the optimizer inlines them and their callbacks like any function.
#include "runtime/builtins/array_like.h"
#include "runtime/builtins/callback_sources.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

#define HUNCH_BEGIN "const object = %ToObject(this), length = %ToLength(object.length);"

// A plain result starts empty, so that it stays packed. No script can see it before it has its length.
constexpr std::string_view map_source = "function (callback, thisArg) {" HUNCH_BEGIN HUNCH_CHECK_CALLBACK R"js(
  const plain = %PlainSpeciesArray(object, length);
  const result = plain ?? %SpeciesArray(object, length);
  for (let i = 0; i < length; i++) {
    if (i in object) %DefineKeyed(result, i, %Call(callback, thisArg, object[i], i, object));
  }
  if (plain !== undefined && result.length !== length) result.length = length;
  return result;
})js";

constexpr std::string_view filter_source = "function (callback, thisArg) {" HUNCH_BEGIN HUNCH_CHECK_CALLBACK R"js(
  const result = %PlainSpeciesArray(object, 0) ?? %SpeciesArray(object, 0);
  for (let i = 0, count = 0; i < length; i++) {
    if (!(i in object)) continue;
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) %DefineKeyed(result, count++, value);
  }
  return result;
})js";

constexpr std::string_view flat_map_source = "function (callback, thisArg) {" HUNCH_BEGIN HUNCH_CHECK_CALLBACK R"js(
  const result = %SpeciesArray(object, 0);
  for (let i = 0, count = 0; i < length; i++) {
    if (!(i in object)) continue;
    const part = %Call(callback, thisArg, object[i], i, object);
    if (%IsArray(part)) {
      for (let j = 0, end = %ToLength(part.length); j < end; j++) {
        if (j in part) %DefineKeyed(result, count++, part[j]);
      }
    } else {
      %DefineKeyed(result, count++, part);
    }
  }
  return result;
})js";

// `kind` is an IterationKind. create_array_iterator makes the same object from C++.
constexpr std::string_view iterator_source = R"js(function (array, kind, isTyped) {
  %DefinePrivate(this.#array, array);
  %DefinePrivate(this.#index, 0);
  %DefinePrivate(this.#kind, kind);
  %DefinePrivate(this.#isTyped, isTyped);
})js";

// One object literal for every outcome, so that escape analysis has one allocation to remove.
constexpr std::string_view next_source = R"js(function () {
  const array = this.#array, index = this.#index;
  let value, done = true;
  if (index >= 0) {
    if (index < (this.#isTyped ? %Call(%typedArrayLength, array) : %ToLength(array.length))) {
      this.#index = index + 1;
      const kind = this.#kind;
      value = kind === 1 ? array[index] : kind === 0 ? index : [index, array[index]];
      done = false;
    } else {
      if (this.#isTyped) %ValidTypedArrayLength(array);
      this.#index = -1;
    }
  }
  return {value, done};
})js";

#define HUNCH_ITERATE_SOURCE(kind)                                                         \
  "function () { const object = %ToObject(this); return new %ArrayIterator(object, " #kind \
  ", "                                                                                     \
  "%IsTypedArray(object)); }"

Completion<Value> species_array(Realm& realm, const Arguments& arguments) {
  auto length = static_cast<uint64_t>(arguments[1].as_number());
  return TRY(array_species_create(realm, arguments[0].as_object(), length)).object;
}

}  // namespace

void set_up_array_iteration(Realm& realm) {
  Object* iterators = create_prototype(realm, Builtin::ArrayIteratorPrototype, Builtin::IteratorPrototype);
  realm.set_builtin(Builtin::ArrayIteratorNext, define_script_method(realm, iterators, {"next", 0, next_source}));
  define_to_string_tag(realm, iterators, "Array Iterator");
  define_private_slots(realm, {"#array", "#index", "#kind", "#isTyped"});
  define_internal_constructor(realm, {"%ArrayIterator", 3, iterator_source}, iterators);
  define_internal_functions(realm, {{"%SpeciesArray", 2, species_array}});

  Object* prototype = realm.builtin(Builtin::ArrayPrototype);
  define_script_methods(realm, prototype,
                        {HUNCH_CALLBACK_METHODS(HUNCH_BEGIN, "i in object"),
                         {"filter", 1, filter_source},
                         {"flatMap", 1, flat_map_source},
                         {"map", 1, map_source},
                         {"entries", 0, HUNCH_ITERATE_SOURCE(2)},
                         {"keys", 0, HUNCH_ITERATE_SOURCE(0)}});
  Object* values = define_script_method(realm, prototype, {"values", 0, HUNCH_ITERATE_SOURCE(1)});
  realm.set_builtin(Builtin::ArrayValues, values);
  define_value(realm, prototype, realm.symbols.iterator, values);
}

}  // namespace hunch
