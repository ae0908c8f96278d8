// runtime/objects/proxy.h: an object whose internal methods a handler defines. builtins/proxy_traps.cpp runs the traps.
#pragma once

#include "runtime/objects/function.h"

namespace hunch {

struct Proxy : Object {
  static constexpr CellKind cell_kind = CellKind::Proxy;
  static constexpr bool has_kind(CellKind kind) { return kind == CellKind::Proxy || kind == CellKind::CallableProxy; }

  Proxy(Shape* shape, Object* target, Object* handler, bool is_constructor)
      : Object(shape), target(target), handler(handler), is_constructor(is_constructor) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit_all(target, handler);
  }

  HeapField<Object*> target;  // Both are null once it is revoked.
  HeapField<Object*> handler;
  const bool is_constructor;
};

Completion<Value> call_proxy(Realm& realm, Object* proxy, Value receiver, std::span<const Value> arguments);
Completion<Object*> construct_proxy(Realm& realm, Object* proxy, std::span<const Value> arguments, Value new_target);
inline bool is_constructor_proxy(Object* proxy) { return static_cast<Proxy*>(proxy)->is_constructor; }
inline Object* proxy_target(Object* proxy) { return static_cast<Proxy*>(proxy)->target; }  // Null if revoked.

}  // namespace hunch
