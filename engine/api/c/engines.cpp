// engine/api/c/engines.cpp: engines, scripts and jobs.
#include "engine/api/c/border.h"

using namespace hunch::v1;
using namespace hunch::v1::c;

namespace {

class Scripts {
 public:
  hunch_script* add(const Script& script) {
    std::lock_guard lock(mutex_);
    return scripts_.emplace(new_handle<hunch_script>(), script).first->first;
  }
  Script get(hunch_script* handle) {
    std::lock_guard lock(mutex_);
    auto found = scripts_.find(handle);
    if (found == scripts_.end()) throw std::logic_error(unknown);
    return found->second;
  }
  void remove(hunch_script* handle) {
    std::lock_guard lock(mutex_);
    if (scripts_.erase(handle) == 0) throw std::logic_error(unknown);
  }

 private:
  static constexpr const char* unknown = "The script has been destroyed, or is no script";
  std::mutex mutex_;
  boost::unordered_flat_map<hunch_script*, Script> scripts_;
};

[[clang::no_destroy]] Scripts scripts;

Options options_from(const hunch_options& given) {
  Options options{.jit = !given.no_jit,
                  .deterministic = given.deterministic,
                  .timeout = std::chrono::milliseconds(given.timeout_ms)};
  if (given.max_heap != 0) options.max_heap = given.max_heap;
  if (given.log) options.log = given.log;
  return options;
}

}  // namespace

const char* hunch_version() { return HUNCH_VERSION; }

void hunch_set_max_threads(size_t count) { set_max_threads(count); }

hunch_status hunch_create_engine(const hunch_options* options, hunch_engine** engine) {
  return guarded([&] {
    *required(engine, "engine") = nullptr;
    *engine = HandledEngine::create(options ? options_from(*options) : Options());
  });
}

hunch_status hunch_destroy_engine(hunch_engine* engine) {
  return guarded([&] { HandledEngine::destroy(engine); });
}

hunch_status hunch_interrupt(hunch_engine* engine) {
  return guarded([&] { HandledEngine::interrupt(engine); });
}

hunch_status hunch_collect_garbage(hunch_engine* engine) {
  return with_engine(engine, [](HandledEngine& host) { host.engine.collect_garbage(); });
}

hunch_status hunch_heap_size(hunch_engine* engine, size_t* bytes) {
  return with_engine(engine, [&](HandledEngine& host) { *required(bytes, "bytes") = host.engine.heap_size(); });
}

hunch_status hunch_start_log(hunch_engine* engine, const char* path) {
  return with_engine(engine, [&](HandledEngine& host) { host.engine.start_log(required(path, "path")); });
}

hunch_status hunch_stop_log(hunch_engine* engine) {
  return with_engine(engine, [](HandledEngine& host) { host.engine.stop_log(); });
}

hunch_status hunch_evaluate(hunch_engine* engine, const char* source, size_t length, const char* name,
                            hunch_value** result) {
  return give_value(engine, result, [&](HandledEngine& host) {
    return host.engine.evaluate(text_of(source, length), name ? name : "<script>");
  });
}

hunch_status hunch_compile_script(const char* source, size_t length, const char* name, hunch_script** script) {
  return guarded([&] {
    *required(script, "script") = nullptr;
    *script = scripts.add(Script(text_of(source, length), name ? name : "<script>"));
  });
}

hunch_status hunch_destroy_script(hunch_script* script) {
  return guarded([&] { scripts.remove(script); });
}

hunch_status hunch_run_script(hunch_engine* engine, hunch_script* script, hunch_value** result) {
  return give_value(engine, result, [&](HandledEngine& host) { return host.engine.evaluate(scripts.get(script)); });
}

hunch_status hunch_evaluate_module(hunch_engine* engine, const char* source, size_t length, const char* name,
                                   hunch_value** exports) {
  return give_value(engine, exports, [&](HandledEngine& host) {
    return host.engine.evaluate_module(text_of(source, length), name ? name : "<module>");
  });
}

hunch_status hunch_run_jobs(hunch_engine* engine) {
  return with_engine(engine, [](HandledEngine& host) { host.engine.run_jobs(); });
}

hunch_status hunch_await(hunch_engine* engine, hunch_value* promise, hunch_value** result) {
  return give_value(engine, result, [&](HandledEngine& host) { return host.engine.await(host.value_of(promise)); });
}

hunch_status hunch_make_promise(hunch_engine* engine, hunch_value** promise, hunch_value** resolve,
                                hunch_value** reject) {
  return give_value(engine, promise, [&](HandledEngine& host) {
    detail::PromiseParts parts = detail::make_promise(host.engine);
    if (resolve) *resolve = host.add(parts.resolve);
    if (reject) *reject = host.add(parts.reject);
    return parts.promise;
  });
}
