// host/globals.cpp: the host's globals. Each is an accessor that turns into a plain property when first used.
#include "host/builtin_modules.h"
#include "host/files.h"
#include "host/host.h"
#include "runtime/async/jobs.h"
#include "runtime/operations/call.h"
#include "runtime/operations/error_object.h"

namespace hunch {
namespace {

struct LazyGlobal {
  const char* name;
  const char* module;  // The global is its export of that name, or the module itself if the names are equal.
};

constexpr LazyGlobal lazy_globals[] = {
    {"console", "console"},
    {"performance", "perf_hooks"},
    {"process", "process"},
    {"crypto", "internal/crypto/web"},
    {"navigator", "internal/web/navigator"},
    {"Buffer", "buffer"},
    {"setTimeout", "timers"},
    {"setInterval", "timers"},
    {"setImmediate", "timers"},
    {"clearTimeout", "timers"},
    {"clearInterval", "timers"},
    {"clearImmediate", "timers"},
    {"atob", "internal/encoding"},
    {"btoa", "internal/encoding"},
    {"TextEncoder", "internal/web/text"},
    {"TextDecoder", "internal/web/text"},
    {"structuredClone", "internal/web/structured_clone"},
    {"DOMException", "internal/web/exception"},
    {"Event", "internal/web/event_target"},
    {"CustomEvent", "internal/web/event_target"},
    {"EventTarget", "internal/web/event_target"},
    {"AbortController", "internal/web/abort"},
    {"AbortSignal", "internal/web/abort"},
    {"URL", "internal/web/url"},
    {"URLSearchParams", "internal/web/search_parameters"},
    {"Blob", "internal/web/blob"},
    {"File", "internal/web/blob"},
    {"MessageChannel", "internal/web/messages"},
    {"MessagePort", "internal/web/messages"},
    {"MessageEvent", "internal/web/messages"},
    {"BroadcastChannel", "internal/web/messages"},
    {"fetch", "internal/web/http"},
    {"Headers", "internal/web/http"},
    {"Request", "internal/web/http"},
    {"Response", "internal/web/http"},
    {"FormData", "internal/web/http"},
    {"Crypto", "internal/crypto/web"},
    {"CryptoKey", "internal/crypto/web"},
    {"SubtleCrypto", "internal/crypto/web"},
    {"PerformanceEntry", "perf_hooks"},
    {"PerformanceMark", "perf_hooks"},
    {"PerformanceMeasure", "perf_hooks"},
    {"PerformanceObserver", "perf_hooks"},
    {"ReadableStream", "stream/web"},
    {"ReadableStreamDefaultReader", "stream/web"},
    {"ReadableStreamBYOBReader", "stream/web"},
    {"ReadableStreamDefaultController", "stream/web"},
    {"WritableStream", "stream/web"},
    {"WritableStreamDefaultWriter", "stream/web"},
    {"WritableStreamDefaultController", "stream/web"},
    {"TransformStream", "stream/web"},
    {"TransformStreamDefaultController", "stream/web"},
    {"ByteLengthQueuingStrategy", "stream/web"},
    {"CountQueuingStrategy", "stream/web"},
    {"TextEncoderStream", "stream/web"},
    {"TextDecoderStream", "stream/web"},
    {"CompressionStream", "stream/web"},
    {"DecompressionStream", "stream/web"},
    {"require", "module"},
};
constexpr const LazyGlobal& lazy_require = lazy_globals[std::size(lazy_globals) - 1];

Completion<Value> load(Realm& realm, const LazyGlobal& global) {
  std::string_view name = global.name;
  if (name == "console") return console_object(realm);
  if (name == "performance") return performance_object(realm);
  if (name == "require") {
    Value create = TRY(builtin_export(realm, global.module, "createRequire"));
    return call(realm, create, Value::undefined(), {realm.string(real_path(".") + "/")});
  }
  return name == global.module ? require_builtin(realm, name) : builtin_export(realm, global.module, global.name);
}

// Both the getter and the setter.
Completion<Value> access_lazy_global(Realm& realm, const Arguments& arguments) {
  const LazyGlobal& global = lazy_globals[arguments.callee->data.get().as_int32()];
  Value value = arguments.size() > 0 ? arguments[0] : TRY(load(realm, global));
  PropertyKey key = realm.key(global.name);
  OwnProperty current = realm.global->find_own(key);
  bool is_still_lazy = current && current.accessor() && current.accessor()->getter == Value(arguments.callee);
  if (is_still_lazy && current.attributes.is_configurable()) realm.global->put_own(key, value, Attributes::method());
  return value;
}

Completion<Value> queue_microtask(Realm& realm, const Arguments& arguments) {
  TRY(require_callable(realm, arguments[0]));
  enqueue_call(realm, arguments[0]);
  return Value::undefined();
}

void define_lazily(Realm& realm, const LazyGlobal& global) {
  PropertyKey key = realm.key(global.name);
  Value access =
      NativeFunction::create(realm, key.as_string(), 0, access_lazy_global, Value::int32(&global - lazy_globals));
  realm.global->put_own(key, realm.heap.make<Accessor>(access, access),
                        {Attributes::configurable | Attributes::accessor});
}

}  // namespace

void define_require_global(Realm& realm) {
  if (!realm.global->find_own(realm.key(lazy_require.name))) define_lazily(realm, lazy_require);
}

void define_host_globals(Realm& realm) {
  define_default_stack_hook(realm);
  define_value(realm, realm.global, "global", realm.global.get());
  define_methods(realm, realm.global, {{"print", 1, global_print}, {"queueMicrotask", 1, queue_microtask}});
  for (const LazyGlobal& global : lazy_globals) {
    if (&global != &lazy_require) define_lazily(realm, global);
  }
}

}  // namespace hunch
