// runtime/builtins/proxy.cpp: the Proxy constructor.
// https://tc39.es/ecma262/#sec-proxy-constructor
#include "runtime/objects/proxy.h"

#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

Completion<Proxy*> create_proxy(Realm& realm, Value target, Value handler) {
  if (!target.is_object() || !handler.is_object()) {
    return throw_type_error(realm, "Cannot create proxy with a non-object as target or handler");
  }
  // Its shape has no prototype, so that every walk up a chain of shapes ends at it.
  Shape* shape =
      Shape::root(realm.vm, nullptr, {.kind = target.is_callable() ? CellKind::CallableProxy : CellKind::Proxy});
  return realm.heap.make<Proxy>(shape, target.as_object(), handler.as_object(), is_constructor(target));
}

Completion<Value> proxy_constructor(Realm& realm, const Arguments& arguments) {
  if (arguments.new_target.is_undefined()) return throw_requires_new(realm, arguments);
  return create_proxy(realm, arguments[0], arguments[1]);
}

Completion<Value> revoke(Realm&, const Arguments& arguments) {
  auto* proxy = arguments.callee->data.get().as<Proxy>();
  proxy->target.set(proxy, nullptr);
  proxy->handler.set(proxy, nullptr);
  return Value::undefined();
}

Completion<Value> revocable(Realm& realm, const Arguments& arguments) {
  Proxy* proxy = TRY(create_proxy(realm, arguments[0], arguments[1]));
  Object* result = realm.make_object();
  result->put_own(realm.key("proxy"), proxy);
  result->put_own(realm.key("revoke"), NativeFunction::create(realm, realm.vm.empty_string, 0, revoke, proxy));
  return result;
}

}  // namespace

void set_up_proxy(Realm& realm) {
  define_method(realm, define_constructor(realm, "Proxy", 2, proxy_constructor, nullptr), {"revocable", 2, revocable});
}

}  // namespace hunch
