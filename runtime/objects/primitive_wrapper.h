// runtime/objects/primitive_wrapper.h: a Number, Boolean, Symbol or BigInt object.
#pragma once

#include "runtime/objects/object.h"

namespace hunch {

struct PrimitiveWrapper : CustomObject {
  PrimitiveWrapper(Shape* shape, Value primitive) : CustomObject(shape), primitive(primitive) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(primitive);
  }

  // What `value` wraps, or `value` itself if it is no wrapper.
  static Value unwrap(Value value) {
    PrimitiveWrapper* wrapper = value.try_as<PrimitiveWrapper>();
    return wrapper ? wrapper->primitive : value;
  }

  const Value primitive;
};

}  // namespace hunch
