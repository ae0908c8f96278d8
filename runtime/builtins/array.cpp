// runtime/builtins/array.cpp: the Array constructor and its functions.
// https://tc39.es/ecma262/#sec-array-constructor
#include "runtime/builtins/array.js.h"
#include "runtime/builtins/array_like.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

Completion<Value> array_constructor(Realm& realm, const Arguments& arguments) {
  Object* prototype = nullptr;
  if (!arguments.new_target.is_undefined())
    prototype = TRY(prototype_for_new(realm, arguments, Builtin::ArrayPrototype));
  Array* array = nullptr;
  if (arguments.size() == 1 && arguments[0].is_number()) {
    auto length = static_cast<uint32_t>(double_to_int32(arguments[0].as_number()));
    if (length != arguments[0].as_number()) return throw_invalid_array_length(realm);
    array = realm.make_array_of_length(length);
  } else {
    array = realm.make_array(arguments.values);
  }
  if (!prototype || prototype == array->prototype()) return array;
  // Made afresh, because an object that left the shape of plain arrays would make that shape unstable.
  Shape* shape = Shape::root(realm.vm, prototype, {.kind = CellKind::Array, .elements = array->elements_kind()});
  return realm.heap.make<Array>(shape, array->dense_elements(), array->length());
}

Completion<Value> array_is_array(Realm& realm, const Arguments& arguments) {
  return Value::boolean(TRY(is_array(realm, arguments[0])));
}

Completion<Value> array_of(Realm& realm, const Arguments& arguments) {
  if (arguments.receiver == Value(realm.builtin(Builtin::Array)) || !is_constructor(arguments.receiver)) {
    return realm.make_array(arguments.values);
  }
  ArrayLike result{&realm, TRY(construct(realm, arguments.receiver, {index_value(arguments.size())}))};
  for (size_t i = 0; i < arguments.size(); i++) TRY(result.define(i, arguments[i]));
  TRY(result.set_length(arguments.size()));
  return result.object;
}

// What Array.from fills: `new constructor(length)`, or without a length `new constructor()`.
Completion<Value> create_target(Realm& realm, const Arguments& arguments) {
  if (arguments[0] != Value(realm.builtin(Builtin::Array)) && is_constructor(arguments[0])) {
    return construct(realm, arguments[0], arguments.from(1));
  }
  return array_with_room(realm, MUST(to_length(realm, arguments[1])));
}

// A copy of a plain array whose iteration is untouched, if Array.from is to make a plain array. Otherwise undefined.
Completion<Value> copy_plain_array(Realm& realm, const Arguments& arguments) {
  constexpr uint32_t longest_copy_without_polls = 1 << 16;
  bool is_plain = arguments[1].is_cell() && realm.is_plain_array(arguments[1].as_cell());
  if (!is_plain || arguments[0] != Value(realm.builtin(Builtin::Array)) || !realm.untouched_array_iteration()) {
    return Value::undefined();
  }
  auto* array = arguments[1].as<Array>();
  bool is_quick = is_packed(array->elements_kind()) && array->length() < longest_copy_without_polls;
  if (is_quick) return make_dense_array(realm, dense_values(array), array->elements_kind());
  return iterable_to_array(realm, array);
}

void define_unscopables(Realm& realm, Object* prototype) {
  Object* names = realm.make<Object>(nullptr);
  names->become_watched();
  for (const char* name : {"at", "copyWithin", "entries", "fill", "find", "findIndex", "findLast", "findLastIndex",
                           "flat", "flatMap", "includes", "keys", "toReversed", "toSorted", "toSpliced", "values"}) {
    define_value(realm, names, name, Value::boolean(true), Attributes::all());
  }
  define_value(realm, prototype, realm.symbols.unscopables, names, Attributes::only_configurable());
}

}  // namespace

void set_up_array(Realm& realm) {
  Object* prototype = realm.builtin(Builtin::ArrayPrototype);
  NativeFunction* constructor = define_constructor(realm, "Array", 1, array_constructor, prototype);
  constructor->known = KnownFunction::ArrayConstructor;
  realm.set_builtin(Builtin::Array, constructor);
  define_internal(realm, "%IsArray",
                  define_method(realm, constructor, {"isArray", 1, array_is_array, KnownFunction::ArrayIsArray}));
  define_internal_functions(realm, {{"%CreateTarget", 1, create_target}, {"%CopyPlainArray", 2, copy_plain_array}});
  define_script_methods(realm, constructor, {{"from", 1, js::from}, {"fromAsync", 1, js::fromAsync}});
  define_method(realm, constructor, {"of", 0, array_of});
  define_species(realm, constructor);
  define_unscopables(realm, prototype);
}

}  // namespace hunch
