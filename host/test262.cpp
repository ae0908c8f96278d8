// host/test262.cpp: `$262`, as the conformance suite's INTERPRETING.md asks, for one agent.
#include "engine/runtime.h"
#include "frontend/source.h"
#include "host/host.h"
#include "runtime/evaluate.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

Completion<Value> create_realm(Realm& realm, const Arguments&) {
  Realm& created = Host::of(realm).runtime->create_realm();
  define_method(created, created.global, {"print", 1, global_print});
  return define_test262(created);
}

Completion<Value> detach_array_buffer(Realm& realm, const Arguments& arguments) {
  auto* buffer = arguments[0].try_as<ArrayBuffer>();
  if (!buffer || buffer->is_shared)
    return throw_type_error(realm, describe_value(arguments[0]) + " is not an ArrayBuffer");
  if (!buffer->is_detached()) buffer->detach();
  return Value::null();
}

Completion<Value> eval_script(Realm& realm, const Arguments& arguments) {
  return run_script(realm, std::make_shared<Source>("evalScript", TRY(to_string(realm, arguments[0]))->to_utf16()));
}

Completion<Value> collect_garbage(Realm& realm, const Arguments&) {
  realm.heap.collect(Collection::Full);
  return Value::undefined();
}

}  // namespace

Object* define_test262(Realm& realm) {
  Object* object = make_record(realm, {{"global", realm.global.get()}});
  define_methods(realm, object,
                 {{"createRealm", 0, create_realm},
                  {"detachArrayBuffer", 1, detach_array_buffer},
                  {"evalScript", 1, eval_script},
                  {"gc", 0, collect_garbage}});
  define_value(realm, realm.global, "$262", object);
  return object;
}

}  // namespace hunch
