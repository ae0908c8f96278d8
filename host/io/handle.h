// host/io/handle.h: something open that libuv watches, such as a pipe or a child. JavaScript knows it by a number.
#pragma once

#include "host/io/io_loop.h"

namespace hunch {

struct Handle {
  // The caller initializes `uv`, or calls `discard`.
  static Handle& create(Realm& realm, Value listener);
  // Throws if it has been closed.
  static Completion<Handle*> find(Realm& realm, Value number);
  template <class UvHandle>
  static Handle& of(UvHandle* handle) {
    return *static_cast<Handle*>(handle->data);
  }

  Value number() const { return Value::int32(static_cast<int32_t>(listener)); }
  void post(Delivery delivery) const {
    IoLoop::of(uv.handle.loop).post(listener, std::move(delivery), IoLoop::Then::KeepListener);
  }
  // Its number if `status` is 0. Otherwise it is closed, and this gives the error.
  Value number_unless_failed(Realm& realm, int status);
  // Its listener hears no more.
  void close(Realm& realm);
  // For one that was never initialized.
  void discard(Realm& realm);

  uv_any_handle uv{};
  ListenerId listener{};
  std::function<void()> after_closing;
};

void define_handle_natives(Realm& realm, Object* native);
void define_stream_natives(Realm& realm, Object* native);
void define_child_natives(Realm& realm, Object* native);
void define_watch_natives(Realm& realm, Object* native);

}  // namespace hunch
