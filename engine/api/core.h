// engine/api/core.h: what stands behind a public Engine, and the two ways across the border between host and script.
//
// `run` goes in: it turns a throwing Completion into a C++ exception. `call_host` goes out, and does the reverse.
// Invariant: no C++ exception crosses JavaScript, and no code of the host runs during a collection.
#pragma once

#include <exception>
#include <thread>
#include <typeindex>
#include <unordered_map>

#include "engine/alarm.h"
#include "engine/api/shared_memory.h"
#include "engine/runtime.h"
#include "frontend/source.h"
#include "hunch/hunch.hpp"

namespace hunch::v1::detail {

// In this namespace `Value` is the public handle.
using RawValue = hunch::Value;

class EventRelay;
class ModuleRegistry;

// Shared by the copies of one Value. All of an engine's values that are no cells share one more.
struct Root {
  Core* core;  // Null once the engine is gone.
  RawValue value;
};

// Something of the host's that lives for as long as this cell does.
struct HostData : CustomCell {
  HostData(Core& core, std::shared_ptr<void> data) : core(core), data(std::move(data)) {}
  ~HostData();

  Core& core;
  std::shared_ptr<void> data;
};

struct BoundClassRecord {
  std::string name;
  Value prototype;
  Factory factory;
};

class Core final {
 public:
  Core(Engine& engine, const Options& options);
  ~Core();
  static Core& of(Engine& engine) { return *engine.core_; }
  static Core& of(const Value& value);
  static Core& of(Realm& realm);

  Value wrap(RawValue value);
  RawValue unwrap(const Value& value) const;
  // For looking at a value of any engine, or of none.
  static RawValue peek(const Value& value);

  // `action` takes the realm and gives a Completion.
  template <class Action>
  auto run(Action action) {
    Visit visit(*this);
    auto completion = action(runtime_->realm());
    if (is_outermost()) stop_if_heap_is_full();
    if (completion.is_throw() || is_stopping()) throw_to_host();
    return completion.value();
  }
  template <class Action>
  Value run_for_value(Action action) {
    return run([&](Realm& realm) -> Completion<Value> { return wrap(TRY(action(realm))); });
  }

  // `action` may throw anything, and gives a Completion.
  template <class Action>
  auto call_host(Action action) -> decltype(action()) {
    try {
      release_garbage();
      auto completion = action();
      if (is_stopping()) return runtime_->vm().throw_value(RawValue::undefined());
      return completion;
    } catch (...) {
      return throw_to_script();
    }
  }
  // For an event listener, which runs where nothing can be thrown. An exception stops the script, and is passed on.
  void call_listener(const std::function<void()>& listener);

  bool is_outermost() const { return depth_ == 1; }
  void discard(std::shared_ptr<void> data) { garbage_.push_back(std::move(data)); }
  Runtime& runtime() { return *runtime_; }

  Engine& engine;
  std::unordered_map<std::type_index, BoundClassRecord> classes;
  std::shared_ptr<ModuleRegistry> modules;  // These two are made on first use.
  std::shared_ptr<EventRelay> events;
  SharedMemory shared_memory;
  int copy_depth = 0;  // These two belong to CopyInProgress.
  size_t copied_bytes = 0;

 private:
  class Roots;
  // One call from the host. The outermost sets the clock going, and leaves the engine ready for the next.
  class Visit {
   public:
    explicit Visit(Core& core);
    ~Visit();

   private:
    Core& core_;
  };

  bool is_stopping() const { return runtime_->vm().is_terminating(); }
  void stop_if_heap_is_full();
  [[noreturn]] void throw_to_host();
  Thrown throw_to_script();
  Completion<> describe_error(RawValue thrown, Error::Details& details);
  void release_garbage();

  // What dead cells owned. Its destructors may use the engine, so they wait until the collection is over.
  std::vector<std::shared_ptr<void>> garbage_;
  std::unique_ptr<Runtime> runtime_;
  std::unique_ptr<Roots> roots_;
  std::unique_ptr<Alarm> alarm_;
  std::thread::id thread_ = std::this_thread::get_id();
  std::exception_ptr listener_failure_;
  int depth_ = 0;
  bool is_in_listener_ = false;
};

[[noreturn]] void throw_wrong_type(const Value& value, const std::string& expected);
// Both throw a RangeError if the text is too long.
Completion<String*> make_text(Realm& realm, std::string_view utf8);
Completion<std::shared_ptr<const Source>> make_source(Realm& realm, const std::string& name, std::string_view utf8);

}  // namespace hunch::v1::detail
