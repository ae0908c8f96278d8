// runtime/builtins/json.h: JSON text to values and back. https://tc39.es/ecma262/#sec-json-object
#pragma once

#include "runtime/realm.h"

namespace hunch {

Completion<Value> parse_json(Realm& realm, String* text, Value reviver = {});
// A string, or undefined.
Completion<Value> stringify_json(Realm& realm, Value value, Value replacer = {}, Value space = {});

// What JSON.rawJSON returns.
struct RawJson : CustomObject {
  RawJson(Shape* shape, String* text) : CustomObject(shape), text(text) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(text);
  }

  String* const text;
};

// EnumerableOwnProperties, for keys.
Completion<> append_json_keys(Realm& realm, Object* object, RootedVector<PropertyKey>& keys);

}  // namespace hunch
