// runtime/objects/string_object.h: a String object, whose code units are its first indexed properties.
#pragma once

#include "runtime/realm.h"

namespace hunch {

struct StringObject : Object {
  static constexpr CellKind cell_kind = CellKind::StringObject;
  StringObject(Shape* shape, String* string) : Object(shape), string(string) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(string);
  }

  String* const string;
};

// `prototype` defaults to String.prototype.
StringObject* create_string_object(Realm& realm, String* string, Object* prototype = nullptr);

}  // namespace hunch
