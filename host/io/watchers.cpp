// host/io/watchers.cpp: handles that wait for a signal, or for a file to change.
#include <csignal>

#include "host/host.h"
#include "host/io/handle.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

// The time limit, the sampler and the report of a crash depend on these.
bool is_needed_by_engine(int signal, const struct sigaction& present) {
  bool has_handler = present.sa_handler != SIG_DFL && present.sa_handler != SIG_IGN;
  return has_handler && signal != SIGINT && signal != SIGCHLD;
}

// (listener, signal). Gives a handle, an error, or undefined for a signal that the engine keeps for itself.
Completion<Value> watch_signal(Realm& realm, const Arguments& arguments) {
  int signal = TRY(to_int32(realm, arguments[1]));
  struct sigaction previous{};
  sigaction(signal, nullptr, &previous);
  if (is_needed_by_engine(signal, previous)) return Value::undefined();
  IoLoop* loop = TRY(IoLoop::current(realm));
  Handle& watcher = Handle::create(realm, arguments[0]);
  uv_signal_init(loop->uv(), &watcher.uv.signal);
  uv_unref(&watcher.uv.handle);
  // libuv would leave the default action in place. It watches SIGCHLD for itself.
  if (signal != SIGCHLD) watcher.after_closing = [signal, previous] { sigaction(signal, &previous, nullptr); };
  auto on_signal = [](uv_signal_t* handle, int number) { Handle::of(handle).post(deliver_number(number)); };
  return watcher.number_unless_failed(realm, uv_signal_start(&watcher.uv.signal, on_signal, signal));
}

void on_change(uv_fs_event_t* handle, const char* name, int events, int status) {
  if (status != 0) return Handle::of(handle).post(deliver_number(status));
  const char* kind = events & UV_RENAME ? "rename" : "change";
  Handle::of(handle).post([kind, name = std::string(name ? name : "")](Realm& realm, Value) -> Completion<Value> {
    return make_record(realm, {{"kind", realm.string(kind)}, {"name", TRY(make_bytes(realm, name))}});
  });
}

// (listener, path). The listener gets {kind, name}, or an error.
Completion<Value> watch_path(Realm& realm, const Arguments& arguments) {
  std::string path = TRY(path_of(realm, arguments[1]));
  IoLoop* loop = TRY(IoLoop::current(realm));
  Handle& watcher = Handle::create(realm, arguments[0]);
  uv_fs_event_init(loop->uv(), &watcher.uv.fs_event);
  return watcher.number_unless_failed(realm, uv_fs_event_start(&watcher.uv.fs_event, on_change, path.c_str(), 0));
}

}  // namespace

void define_watch_natives(Realm& realm, Object* native) {
  define_methods(realm, native, {{"watchSignal", 2, watch_signal}, {"watchPath", 2, watch_path}});
}

}  // namespace hunch
