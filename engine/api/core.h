// engine/api/core.h: what stands behind a public Engine, and the two ways across the border between host and script.
//
// `run` goes in: it turns a throwing Completion into a C++ exception. `call_host` goes out, and does the reverse.
// Invariant: no C++ exception crosses JavaScript, and no code of the host runs during a collection.
#pragma once

#include <atomic>
#include <exception>
#include <thread>

#include "engine/alarm.h"
#include "engine/api/classes.h"
#include "engine/api/roots.h"
#include "engine/api/shared_memory.h"
#include "engine/runtime.h"
#include "frontend/compiler.h"

namespace hunch::v1::detail {

class Observers;
class ModuleRegistry;

// Something of the host's that lives for as long as this cell does.
struct HostData : CustomCell {
  HostData(Core& core, std::shared_ptr<void> data) : core(core), data(std::move(data)) {}
  ~HostData();

  Core& core;
  std::shared_ptr<void> data;
};

class Core final {
 public:
  Core(Engine& engine, const Options& options);
  // For ~Engine. If this thread is inside the engine, the script is stopped, and the core goes when it has left.
  void dismiss();
  static Core& of(Engine& engine) { return *engine.core_; }
  static Core& of(const Value& value);

  // Makes this thread the one that may use the engine, or throws if another is.
  void occupy();
  void vacate();
  class Occupancy {
   public:
    explicit Occupancy(Core& core) : core_(core) { core.occupy(); }
    Occupancy(const Occupancy&) = delete;
    ~Occupancy() { core_.vacate(); }

   private:
    Core& core_;
  };

  Value wrap(RawValue value);
  RawValue unwrap(const Value& value) const;
  // For looking at a value of any engine, or of none.
  static RawValue peek(const Value& value);
  static const std::shared_ptr<Root>& root_of(const Value& value) { return value.root_; }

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
      if (!garbage_.empty()) release_garbage();
      auto completion = action();
      if (is_stopping()) return runtime_->vm().throw_value(RawValue::undefined());
      return completion;
    } catch (...) {
      return throw_to_script();
    }
  }
  // For an event listener, which runs where nothing can be thrown. An exception stops the script, and is passed on.
  void call_listener(const std::function<void()>& listener);

  // errors.cpp
  Thrown throw_to_script();  // From a `catch`.
  RawValue to_script_error(const Error& error);
  [[noreturn]] static void throw_syntax_error(const Source& source, const SyntaxError& error);

  bool is_outermost() const { return depth_ == 1; }
  void discard(std::shared_ptr<void> data) { garbage_.push_back(std::move(data)); }
  Runtime& runtime() { return *runtime_; }

  Engine& engine;
  Classes classes;
  std::shared_ptr<ModuleRegistry> modules;  // These two are made on first use.
  std::shared_ptr<Observers> observers;
  SharedMemory shared_memory;
  int copy_depth = 0;  // These two belong to CopyInProgress.
  size_t copied_bytes = 0;

 private:
  // One call from the host. The outermost sets the clock going, and leaves the engine ready for the next.
  class Visit {
   public:
    explicit Visit(Core& core);
    ~Visit();

   private:
    void recover_from_stop();

    const Occupancy occupancy_;
    Core& core_;
  };

  ~Core();
  bool is_stopping() const { return runtime_->vm().is_terminating(); }
  void stop_if_heap_is_full();
  [[noreturn]] void throw_to_host();
  Completion<> describe_error(RawValue thrown, Error::Details& details);
  void release_garbage();

  // What dead cells owned. Its destructors may use the engine, so they wait until the collection is over.
  std::vector<std::shared_ptr<void>> garbage_;
  std::unique_ptr<Runtime> runtime_;
  std::unique_ptr<Roots> roots_;
  std::unique_ptr<Alarm> alarm_;
  std::thread::id thread_ = std::this_thread::get_id();  // Whose stack the VM knows.
  std::atomic<std::thread::id> occupant_;
  int occupancies_ = 0;
  std::atomic<bool> is_dismissed_ = false;
  bool is_orphan_ = false;  // Its occupant has to delete it.
  std::exception_ptr listener_failure_;
  int depth_ = 0;
  bool is_in_listener_ = false;
};

// The collector finds the cell in the caller's frame until this is called.
inline void keep_alive(const Cell* cell) { asm volatile("" : : "r"(cell) : "memory"); }

ElementsKind elements_kind_of(Element element);
std::string_view without_byte_order_mark(std::string_view utf8);
std::string too_large(const std::string& source_name);
std::shared_ptr<const Source> decode_source(const std::string& name, std::string_view utf8);
[[noreturn]] void throw_wrong_type(const Value& value, const std::string& expected);
// Both throw a RangeError if the text is too long.
Completion<String*> make_text(Realm& realm, std::string_view utf8);
Completion<std::shared_ptr<const Source>> make_source(Realm& realm, const std::string& name, std::string_view utf8);

}  // namespace hunch::v1::detail
