// runtime/operations/error_object.h: an error, and the stack that it records.
// Making an error only copies frames. The text of `stack` is put together when it is first read.
#pragma once

#include "runtime/realm.h"
#include "runtime/tiers.h"

namespace hunch {

class StackTrace : public CustomCell {
 public:
  StackTrace(std::span<const StackFrame> frames, uint32_t running_count);

  std::span<const StackFrame> frames() const { return {reinterpret_cast<const StackFrame*>(this + 1), word_}; }
  void trace(Tracer& tracer);

  HeapField<Value> text{Value::hole()};  // What `stack` gives, once it has been read or assigned.
  const uint32_t running_count;          // The frames after these wait at an `await`.
};

struct ErrorObject : Object {
  static constexpr CellKind cell_kind = CellKind::Error;
  explicit ErrorObject(Shape* shape) : Object(shape) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(stack_trace);
  }

  HeapField<StackTrace*> stack_trace;
};

// `message` may be null. The frames from the top down to `last_hidden`, if it is on the stack, are left out.
ErrorObject* create_error(Realm& realm, Object* prototype, String* message, Value last_hidden = {});
// Error.prototype.toString.
Completion<String*> error_to_string(Realm& realm, Object* error);
// Error.captureStackTrace.
Completion<> capture_stack_trace(Realm& realm, Object* object, Value last_hidden);
// What was recorded for an error, or for an object given to Error.captureStackTrace. Otherwise null.
StackTrace* stack_trace_of(Value value);

// Such as `add (point.js:3:10)`.
std::string describe_frame(const StackFrame& frame);
// The same, after `async` if the frame is waiting.
std::string describe_frame(const StackTrace& trace, size_t index);
// Makes Error.prepareStackTrace a function that gives the usual text, for hooks that pass on to the one before them.
void define_default_stack_hook(Realm& realm);

// The data property that reading `key` would find, or undefined. Runs no JavaScript.
Value peek_property(Object* object, PropertyKey key);

}  // namespace hunch
