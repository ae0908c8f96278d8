// host/io/handle.cpp: the table of open handles, and what can be done to any of them.
#include "host/io/handle.h"

#include "host/host.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

struct OpenHandles : CustomCell {
  static auto& of(Realm& realm) { return realm.vm.state<OpenHandles>().by_listener; }
  std::map<ListenerId, Handle*> by_listener;
};

Completion<Value> close_handle(Realm& realm, const Arguments& arguments) {
  TRY(Handle::find(realm, arguments[0]))->close(realm);
  return Value::undefined();
}

// (handle, whether it keeps the program running)
Completion<Value> set_referenced(Realm& realm, const Arguments& arguments) {
  uv_handle_t* handle = &TRY(Handle::find(realm, arguments[0]))->uv.handle;
  arguments[1].is_true() ? uv_ref(handle) : uv_unref(handle);
  return Value::undefined();
}

// (start, milliseconds, on timeout)
Completion<Value> run_alone(Realm& realm, const Arguments& arguments) {
  TRY(IoLoop::run_alone(realm, arguments[0], TRY(to_number(realm, arguments[1])), arguments[2]));
  return Value::undefined();
}

}  // namespace

Handle& Handle::create(Realm& realm, Value listener) {
  auto* handle = new Handle{.listener = add_listener(realm, listener)};
  handle->uv.handle.data = handle;
  OpenHandles::of(realm)[handle->listener] = handle;
  return *handle;
}

Completion<Handle*> Handle::find(Realm& realm, Value number) {
  auto found = OpenHandles::of(realm).find(ListenerId{TRY(to_int32(realm, number))});
  if (found == OpenHandles::of(realm).end()) return throw_coded_error(realm, "EBADF", "The handle is closed");
  return found->second;
}

Value Handle::number_unless_failed(Realm& realm, int status) {
  if (status == 0) return number();
  close(realm);
  return Value::int32(status);
}

void Handle::close(Realm& realm) {
  remove_listener(realm, listener);
  OpenHandles::of(realm).erase(listener);
  uv_close(&uv.handle, [](uv_handle_t* closed) { delete &of(closed); });
  if (after_closing) after_closing();
}

void Handle::discard(Realm& realm) {
  remove_listener(realm, listener);
  OpenHandles::of(realm).erase(listener);
  delete this;
}

void define_handle_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"closeHandle", 1, close_handle}, {"setReferenced", 2, set_referenced}, {"runAlone", 3, run_alone}});
}

}  // namespace hunch
