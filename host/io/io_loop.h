// host/io/io_loop.h: libuv's loop, and the JavaScript functions that listen to it. Errors are negative, as in libuv.
// Invariant: libuv's callbacks only queue events. JavaScript runs later, outside `uv_run`, where it may throw.
#pragma once

#include <uv.h>

#include <deque>
#include <functional>

#include "runtime/realm.h"

namespace hunch {

enum class ListenerId : int32_t {};

// Makes the argument for a listener. It holds no cell: what it needs of the heap is the listener's `kept` value.
using Delivery = std::function<Completion<Value>(Realm& realm, Value kept)>;
Delivery deliver_number(double number);
Delivery deliver_bytes(std::string bytes);

// The function is called in the asynchronous context of this call.
ListenerId add_listener(Realm& realm, Value function, Value kept = {});
void remove_listener(Realm& realm, ListenerId listener);

class IoLoop {
 public:
  enum class Then : bool { KeepListener, RemoveListener };

  // The loop on which new work starts. It is made on first use, and `existing` is null until then.
  static Completion<IoLoop*> current(Realm& realm);
  static IoLoop* existing(Realm& realm);
  // Calls `start`, and runs what that began to its end while all else waits. `on_timeout` is called at most once.
  static Completion<> run_alone(Realm& realm, Value start, double timeout_milliseconds, Value on_timeout);
  static IoLoop& of(const uv_loop_t* loop) { return *static_cast<IoLoop*>(loop->data); }

  uv_loop_t* uv() { return &loop_; }
  bool is_alive() const { return !events_.empty() || uv_loop_alive(&loop_); }
  // Until an event comes, the time is up or `wake_io_loop` is called. The time may be infinite.
  void wait(double milliseconds);
  void post(ListenerId listener, Delivery delivery, Then then);
  // Calls the listener of the oldest event. Returns whether there was an event.
  Completion<bool> deliver_next(Realm& realm);

 private:
  struct Event {
    ListenerId listener;
    Delivery delivery;
    Then then;
  };

  static Completion<IoLoop*> create(Realm& realm);
  Completion<> run_to_end(Realm& realm, double timeout_milliseconds, Value on_timeout);

  uv_loop_t loop_;
  uv_timer_t deadline_;
  uv_async_t alarm_;
  std::deque<Event> events_;
};

// If `callback` is a function, `work` runs on another thread, and the function gets the result. Otherwise it runs now.
Completion<Value> perform(Realm& realm, Value callback, std::function<Delivery()> work, Value kept = {});

}  // namespace hunch
