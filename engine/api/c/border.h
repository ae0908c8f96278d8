// engine/api/c/border.h: what each function of the C API does on the way in and out. All of it rests on the C++ API.
// Invariant: no exception gets out, and no handle is ever followed: each is a number that is used only once.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <mutex>

#include "hunch/hunch.h"
#include "hunch/hunch.hpp"

namespace hunch::v1::c {

// From a `catch`: makes that this thread's last error.
hunch_status note_failure();
// Null if there is none.
std::exception_ptr take_last_error();

template <class Action>
hunch_status guarded(Action action) {
  try {
    action();
    return HUNCH_OK;
  } catch (...) {
    return note_failure();
  }
}

uintptr_t next_handle_number();
template <class Handle>
Handle* new_handle() {
  return reinterpret_cast<Handle*>(next_handle_number());
}

// What a hunch_engine stands for.
class HandledEngine {
 public:
  static hunch_engine* create(const Options& options);
  static void destroy(hunch_engine* handle);
  static void interrupt(hunch_engine* handle);

  // Keeps other threads out, and the engine from being destroyed.
  class Use {
   public:
    explicit Use(hunch_engine* handle);
    Use(const Use&) = delete;
    ~Use();
    HandledEngine& engine;
  };

  explicit HandledEngine(const Options& options) : engine(options) {}

  Value value_of(hunch_value* value) const;
  std::vector<Value> values_of(hunch_value* const* values, size_t count) const;
  hunch_value* add(Value value);
  void release(hunch_value* value) { values_.erase(value); }

  hunch_engine* const handle = new_handle<hunch_engine>();
  Engine engine;

 private:
  static HandledEngine& lock(hunch_engine* handle);

  std::recursive_mutex mutex_;
  int uses_ = 0;
  boost::unordered_flat_map<hunch_value*, Value> values_;
};

template <class Action>
hunch_status with_engine(hunch_engine* handle, Action action) {
  return guarded([&] { action(HandledEngine::Use(handle).engine); });
}

// `action` gives the value for `result`, which is null after a failure.
template <class Action>
hunch_status give_value(hunch_engine* handle, hunch_value** result, Action action) {
  hunch_value* made = nullptr;
  hunch_status status = with_engine(handle, [&](HandledEngine& host) {
    Value value = action(host);
    if (result) made = host.add(std::move(value));
  });
  if (result) *result = made;
  return status;
}

// The same for a function that takes over the host's data. `action` is also given a pointer that finalizes it.
template <class Action>
hunch_status give_value_owning(hunch_engine* handle, void* data, hunch_finalizer finalizer, hunch_value** result,
                               Action action) {
  std::shared_ptr<void> owned(std::shared_ptr<void>(), data);
  hunch_status status = finalizer ? guarded([&] { owned.reset(data, finalizer); }) : HUNCH_OK;
  if (status != HUNCH_OK) return status;
  return give_value(handle, result, [&](HandledEngine& host) { return action(host, owned); });
}

// These throw std::logic_error for a null pointer.
template <class T>
T* required(T* pointer, const char* name) {
  if (!pointer) throw std::logic_error(std::string("`") + name + "` is a null pointer");
  return pointer;
}
std::string_view text_of(const char* text, size_t length);

}  // namespace hunch::v1::c
