// runtime/objects/lazy_namespace.h: an ordinary object that gets its properties when any of them is first looked for.
// Invariant: it is the only object with `has_lazy_properties` that is no function.
#pragma once

#include "runtime/realm.h"

namespace hunch {

struct LazyNamespace : CustomObject {
  // It may only add properties, as it can be called in the middle of any other change to the object.
  using Fill = void (*)(Realm& realm, Object* object);

  static LazyNamespace* create(Realm& realm, Fill fill) {
    ShapeTraits traits{.kind = cell_kind, .has_lazy_properties = true};
    Shape* shape = Shape::root(realm.vm, realm.builtin(Builtin::ObjectPrototype), traits);
    return realm.heap.make<LazyNamespace>(shape, realm, fill);
  }
  LazyNamespace(Shape* shape, Realm& realm, Fill fill) : CustomObject(shape), realm(realm), fill(fill) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(&realm);
  }

  Realm& realm;
  const Fill fill;
};

}  // namespace hunch
