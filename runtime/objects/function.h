// runtime/objects/function.h: the objects that can be called, other than proxies.
#pragma once

#include <span>

#include "runtime/completion.h"
#include "runtime/objects/entry.h"
#include "runtime/objects/known_function.h"
#include "runtime/objects/object.h"
#include "runtime/objects/scope.h"

namespace hunch {

class Closure;
class NativeFunction;
class Realm;
struct FunctionCode;
struct FunctionOutline;

// What the closures made at one place in the source share: code, feedback and the current entry.
class FunctionInfo : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::FunctionInfo;
  struct Owned;  // The outline and the code: see function_info.h.

  FunctionInfo(Realm& realm, Owned* owned, Cell* referrer);
  ~FunctionInfo();

  const Owned& owned() const { return *owned_; }
  const FunctionOutline& outline() const;
  const FunctionCode* code() const { return code_; }  // Null until `ensure_compiled`.
  Completion<> ensure_compiled();
  std::string display_name() const;                                       // `<anonymous>` if it has none.
  const Value* constants() const { return constants_->values().data(); }  // Strings are interned.
  FunctionInfo* inner_function(uint32_t index) {
    Value inner = inner_functions_->at(index);
    return inner.is_hole() ? create_inner_function(index) : inner.as<FunctionInfo>();
  }

  // While it has only one closure, that closure's scope is a constant.
  Closure* only_closure() const { return only_closure_; }
  bool has_several_closures() const { return has_several_closures_; }
  Assumption* only_closure_assumption() { return only_closure_assumption_.get(this); }
  void note_closure(Closure* closure);
  void expect_several_closures();

  void trace(Tracer& tracer);
  void prune();

  Entry entry;
  HeapField<Cell*> feedback;  // A FeedbackVector, from the first call on.
  Realm& realm;
  HeapField<Shape*> closure_shape;
  HeapField<Cell*> referrer;  // The module or script record, for import() and import.meta. May be null.
  bool is_constructor = false;
  bool is_derived_constructor = false;

 private:
  FunctionInfo* create_inner_function(uint32_t index);
  Completion<> link();

  bool has_several_closures_ = false;
  Owned* owned_;
  const FunctionCode* code_ = nullptr;
  HeapField<ValueArray*> constants_;
  HeapField<ValueArray*> inner_functions_;
  HeapField<Closure*> only_closure_;  // Weak.
  LazyAssumption only_closure_assumption_;
};

// A function written in JavaScript. Its `length`, `name` and `prototype` are added when first looked for; a class gets
// no `prototype` that way, so its definition adds one.
class Closure : public Object {
 public:
  static constexpr CellKind cell_kind = CellKind::Closure;

  static Closure* create(FunctionInfo* info, Scope* scope) {
    Closure* closure = info->heap().make<Closure>(info->closure_shape.get(), info, scope);
    if (!info->has_several_closures()) info->note_closure(closure);
    return closure;
  }
  Closure(Shape* shape, FunctionInfo* info, Scope* scope) : Object(shape), info_(info), scope_(scope) {}

  FunctionInfo* info() const { return info_; }
  Scope* scope() const { return scope_; }  // May be null.
  // With `new`, the caller makes the receiver, and chooses between it and the result.
  [[gnu::always_inline]] Value enter(Value receiver, Value new_target, std::span<const Value> arguments) {
    return call_entry(info_->entry, this, receiver, new_target, arguments);
  }

  // Of a constructor, which becomes watched: the cell of its `prototype`, and the shape with which its instances start.
  PropertyCell* prototype_cell();
  Shape* instance_shape() {
    Cache* cache = cache_;
    bool is_current = cache && cache->prototype_cell->value() == Value(cache->instance_shape->prototype());
    return is_current ? cache->instance_shape : refresh_cache()->instance_shape;
  }

  void trace(Tracer& tracer);

 private:
  friend struct Layout;
  struct Cache : CustomCell {
    Cache(PropertyCell* cell, Shape* shape) : prototype_cell(cell), instance_shape(shape) {}
    void trace(Tracer& tracer) { tracer.visit_all(prototype_cell, instance_shape); }
    PropertyCell* prototype_cell;
    Shape* instance_shape;
  };
  Cache* refresh_cache();

  FunctionInfo* info_;
  Scope* scope_;
  HeapField<Cache*> cache_;
};

// What a native function was called with.
struct Arguments {
  Value operator[](size_t index) const { return index < values.size() ? values[index] : Value::undefined(); }
  size_t size() const { return values.size(); }
  std::span<const Value> from(size_t start) const { return values.subspan(start < size() ? start : size()); }

  NativeFunction* callee;
  Value receiver;
  Value new_target;  // Undefined unless it is called with `new`.
  std::span<const Value> values;
};

// `realm` is the callee's own.
using NativeCode = Completion<Value> (*)(Realm& realm, const Arguments& arguments);

// A function written in C++. Its `length` and `name` are added when first looked for.
class NativeFunction : public Object {
 public:
  static constexpr CellKind cell_kind = CellKind::NativeFunction;

  static NativeFunction* create(Realm& realm, String* name, uint32_t length, NativeCode code, Value data = {});
  NativeFunction(Shape* shape, Realm& realm, String* name, uint32_t length, NativeCode code, Value data)
      : Object(shape), code(code), realm(realm), name(name), data(data), length(length) {}
  void trace(Tracer& tracer);

  const NativeCode code;
  Realm& realm;
  String* const name;
  HeapField<Value> data;  // Whatever it has captured: `arguments.callee->data`.
  const uint32_t length;
  bool is_constructor = false;
  KnownFunction known = KnownFunction::None;
};

struct BoundFunction : Object {
  static constexpr CellKind cell_kind = CellKind::BoundFunction;
  BoundFunction(Shape* shape, Object* target, Value receiver, ValueArray* arguments)
      : Object(shape), target(target), receiver(receiver), arguments(arguments) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit_all(target, receiver, arguments);
  }

  Object* const target;
  const Value receiver;
  ValueArray* const arguments;
};

enum class ResumeMode : int32_t;  // See frontend/bytecode/intrinsics.h.

enum class FrameSort : uint8_t { Generator, AsyncFunction, AsyncGenerator };

// The part of a generator, or of a running async function, that Suspend and Restore use.
struct SuspendedFrame : Object {
  static constexpr CellKind cell_kind = CellKind::Generator;
  // Values of `point`. Any other is the number of the Suspend at which the function waits.
  static constexpr int32_t not_suspended = -1;
  static constexpr int32_t finished_generator = -2;

  // Null unless `value` is a generator that is not async, and that waits to go on.
  static SuspendedFrame* as_waiting_generator(Value value) {
    auto* frame = value.try_as<SuspendedFrame>();
    return frame && frame->sort == FrameSort::Generator && frame->point >= 0 ? frame : nullptr;
  }

  // `registers` has room for each of the function's registers.
  SuspendedFrame(Shape* shape, Closure* closure, ValueArray* registers)
      : Object(shape), closure(closure), registers(registers) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit_all(closure, registers, sent, owner);
  }

  Closure* const closure;
  ValueArray* const registers;
  HeapField<Value> sent;
  int32_t point = not_suspended;
  ResumeMode mode{};
  HeapField<Cell*> owner;  // The promise of an async function, or the queue of an async generator.
  FrameSort sort = FrameSort::Generator;
  uint8_t state = 0;  // Of an async generator.
};

}  // namespace hunch
