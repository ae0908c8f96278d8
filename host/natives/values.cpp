// host/natives/values.cpp: what host modules need to know of a value and JavaScript cannot tell them.
#include "host/natives/natives.h"
#include "runtime/async/promise.h"
#include "runtime/objects/primitive_wrapper.h"
#include "runtime/objects/proxy.h"
#include "runtime/objects/string_object.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/internal_methods.h"
#include "runtime/operations/iteration.h"

namespace hunch {
namespace {

const char* kind_name(Object* object) {
  if (object->try_as<PrimitiveWrapper>()) return "Boxed";
  switch (object->kind()) {
    case CellKind::Object: return "Object";
    case CellKind::Array: return "Array";
    case CellKind::Arguments:
    case CellKind::MappedArguments: return "Arguments";
    case CellKind::Error: return "Error";
    case CellKind::RegExp: return "RegExp";
    case CellKind::Date: return "Date";
    case CellKind::Map: return "Map";
    case CellKind::Set: return "Set";
    case CellKind::Promise: return "Promise";
    case CellKind::ArrayBuffer: return "ArrayBuffer";
    case CellKind::DataView: return "DataView";
    case CellKind::TypedArray: return "TypedArray";
    case CellKind::StringObject: return "Boxed";
    case CellKind::ModuleNamespace: return "Module";
    case CellKind::Proxy:
    case CellKind::CallableProxy: return "Proxy";
    default: return object->is_callable() ? "Function" : "Opaque";
  }
}

Completion<Value> kind_of(Realm& realm, const Arguments& arguments) {
  return arguments[0].is_object() ? realm.key(kind_name(arguments[0].as_object())).as_string() : Value::undefined();
}

Completion<Value> unbox(Realm&, const Arguments& arguments) {
  auto* string = arguments[0].try_as<StringObject>();
  return string ? string->string : PrimitiveWrapper::unwrap(arguments[0]);
}

// What lies behind any number of proxies, or null if one is revoked.
Completion<Value> innermost_target(Realm&, const Arguments& arguments) {
  Value value = arguments[0];
  while (auto* proxy = value.try_as<Proxy>()) value = Value::cell_or_null(proxy->target);
  return value;
}

// The own keys that are no indices. It does not list a typed array's elements first.
Completion<Value> named_keys(Realm& realm, const Arguments& arguments) {
  KeyList keys(realm.heap);
  TRY(to_object(realm, arguments[0]))->append_own_keys(keys);
  Array* names = realm.make_array();
  for (PropertyKey key : keys) {
    if (!key.is_index()) names->push(key.to_value(realm.vm));
  }
  return names;
}

// Of a Map's or Set's iterator: [a copy that can be run without moving it, whether it gives entries]. Otherwise
// undefined.
Completion<Value> copy_iterator(Realm& realm, const Arguments& arguments) {
  Object* iterator = TRY(to_object(realm, arguments[0]));
  Object* prototype = iterator->prototype();
  if (prototype != realm.builtin(Builtin::MapIteratorPrototype) &&
      prototype != realm.builtin(Builtin::SetIteratorPrototype))
    return Value::undefined();
  OwnProperty kind = iterator->find_own(private_slot(realm.vm, "#kind"));
  if (!kind || iterator->shape()->mode() != ShapeMode::Shared) return Value::undefined();
  Object* copy = realm.make_object(prototype);
  for (Shape* field : iterator->shape()->fields())
    copy->put_own(field->key(), iterator->field(field->offset()), field->attributes());
  Value pair[] = {copy, Value::boolean(kind.value == Value::int32(static_cast<int32_t>(IterationKind::Entries)))};
  return realm.make_array(pair);
}

// [state, result]
Completion<Value> promise_state(Realm& realm, const Arguments& arguments) {
  auto* promise = arguments[0].try_as<Promise>();
  if (!promise) return throw_type_error(realm, describe_value(arguments[0]) + " is not a promise");
  constexpr const char* names[] = {"pending", "fulfilled", "rejected"};
  Value pair[] = {realm.string(names[static_cast<int>(promise->state())]), promise->result()};
  return realm.make_array(pair);
}

// [target, handler]
Completion<Value> proxy_parts(Realm& realm, const Arguments& arguments) {
  auto* proxy = arguments[0].try_as<Proxy>();
  if (!proxy) return Value::undefined();
  Value pair[] = {Value::cell_or_null(proxy->target), Value::cell_or_null(proxy->handler)};
  return realm.make_array(pair);
}

Completion<Value> get_context(Realm& realm, const Arguments&) { return async_context(realm.vm); }

Completion<Value> set_context(Realm& realm, const Arguments& arguments) {
  set_async_context(realm.vm, arguments[0]);
  return Value::undefined();
}

}  // namespace

void define_value_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"kindOf", 1, kind_of},
                  {"unbox", 1, unbox},
                  {"proxyTarget", 1, innermost_target},
                  {"copyIterator", 1, copy_iterator},
                  {"namedKeys", 1, named_keys},
                  {"promiseState", 1, promise_state},
                  {"proxyParts", 1, proxy_parts},
                  {"getContext", 0, get_context},
                  {"setContext", 1, set_context}});
}

}  // namespace hunch
