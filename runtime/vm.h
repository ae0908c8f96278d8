// runtime/vm.h: the state that all realms of one engine share. Only `request_interrupt` is for other threads.
#pragma once

#include "runtime/completion.h"
#include "runtime/heap/cell_registry.h"
#include "runtime/names.h"
#include "runtime/objects/function.h"
#include "runtime/objects/intern_table.h"

namespace hunch {

class ShapeObserver;
class Tiers;
struct Frame;

enum class Interrupt : uint32_t {
  Service = 1,  // The engine has work for this thread, such as installing code.
  // These end the script, and no script can catch them.
  Timeout = 2,
  HeapLimit = 4,
  Stop = 8,
};

class Vm {
 public:
  Vm();
  Vm(const Vm&) = delete;
  ~Vm();

  // The exception that a throwing Completion stands for.
  Thrown throw_value(Value value) {
    exception_ = value;
    return {};
  }
  Value take_exception() {
    Value value = exception_;
    exception_ = Value::hole();
    return value;
  }
  // While it is true, whoever would handle an exception must pass it on instead, and run no more JavaScript.
  bool is_terminating() const { return termination != 0; }

  void request_interrupt(Interrupt interrupt) {
    __atomic_fetch_or(&interrupts, static_cast<uint32_t>(interrupt), __ATOMIC_SEQ_CST);
    __atomic_store_n(&entry_limit, UINTPTR_MAX, __ATOMIC_SEQ_CST);
  }
  bool has_interrupt() const { return __atomic_load_n(&interrupts, __ATOMIC_RELAXED) != 0; }
  // For any loop in C++ whose length a script chooses.
  Completion<> poll_interrupts() {
    if (has_interrupt()) [[unlikely]]
      return handle_interrupts();
    return {};
  }
  Completion<> handle_interrupts();

  // Collects, and gives the system back what the heap and the interpreter's stack are not using.
  void release_memory();

  // Records the stack of the calling thread, which is about to run JavaScript.
  void attach_to_thread();
  bool is_stack_full() const { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < native_stack_limit; }
  // One test, for the start of a function: whether the stack is full or an interrupt may be waiting.
  [[gnu::always_inline]] bool needs_slow_entry() const {
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < __atomic_load_n(&entry_limit, __ATOMIC_RELAXED);
  }
  bool is_entry_limit_raised() const { return __atomic_load_n(&entry_limit, __ATOMIC_RELAXED) == UINTPTR_MAX; }
  void reset_entry_limit();

  // The one T of this VM, made on first use: a CustomCell for a builtin's caches or queues.
  template <class T>
  T& state() {
    if (T* existing = states_.recent<T>()) [[likely]]
      return *existing;
    return find_or_create_state<T>();
  }

  Heap heap{*this};
  Frame* top_frame = nullptr;
  Value* stack_top = nullptr;  // The interpreter's stack, which the collector scans up to here.
  Value* stack_limit = nullptr;
  Value* stack_base = nullptr;
  uintptr_t native_stack_limit = 0;  // Leaves room for throwing, and for rebuilding frames.
  uintptr_t entry_limit = 0;         // The same, but the highest address while an interrupt waits. Atomic.
  uintptr_t native_stack_base = 0;
  uintptr_t native_stack_end = 0;  // The lowest address that exists.
  uint32_t interrupts = 0;         // Interrupt bits. Atomic.
  uint32_t termination = 0;        // The Interrupt bits that are ending the script. The host clears it.

  ShapeTable shapes;
  InternTable interned;
  Names names;
  WellKnownSymbols symbols;
  String* empty_string = nullptr;
  String* latin1_strings[256] = {};
  ValueArray* no_values = nullptr;
  Scope* empty_scope = nullptr;  // What scripts and builtins capture.
  Watch* null_prototype = nullptr;
  Assumption* buffers_unchanged = nullptr;
  uint64_t random_state[2] = {};  // For Math.random. Never all zero.

  Entry interpreter_entry = nullptr;
  Tiers* tiers = nullptr;
  ShapeObserver* shape_observer = nullptr;

 private:
  friend class Heap;
  void trace(Tracer& tracer);
  template <class T>
  [[gnu::noinline]] T& find_or_create_state() {
    if (T* existing = states_.search<T>()) return *existing;
    T* created = heap.make<T>();
    states_.add(created);
    return *created;
  }

  Value exception_ = Value::hole();
  CellRegistry states_;
};

inline Shape* Object::shape() const { return vm().shapes[shape_id()]; }

}  // namespace hunch
