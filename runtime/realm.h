// runtime/realm.h: one global object with its builtins. Nearly every operation takes the current realm first.
#pragma once

#include "runtime/vm.h"

namespace hunch {

// The objects that the engine itself needs, whatever scripts have done to the globals.
// clang-format off
enum class Builtin : uint8_t {
  ObjectPrototype, FunctionPrototype, ArrayPrototype,  // These three exist, empty, before any is set up.
  Object, Function, Array, ThrowTypeError, Eval, ArrayValues, ArrayToString, ObjectToString, ParseInt, ParseFloat,
  StringPrototype, NumberPrototype, BooleanPrototype, SymbolPrototype, BigIntPrototype, DatePrototype,
  RegExp, RegExpPrototype, RegExpExec, RegExpStringIteratorPrototype,
  Error, ErrorPrototype, EvalErrorPrototype, RangeErrorPrototype, ReferenceErrorPrototype, SyntaxErrorPrototype,
  TypeErrorPrototype, URIErrorPrototype, AggregateErrorPrototype, SuppressedErrorPrototype,
  Iterator, IteratorPrototype, IteratorHelperPrototype, WrapForValidIteratorPrototype, ArrayIteratorPrototype,
  ArrayIteratorNext, StringIteratorPrototype, MapIteratorPrototype, SetIteratorPrototype,
  AsyncIteratorPrototype, AsyncFromSyncIteratorPrototype,
  GeneratorFunctionPrototype, GeneratorPrototype, GeneratorNext, AsyncFunctionPrototype,
  AsyncGeneratorFunctionPrototype, AsyncGeneratorPrototype, Promise, PromisePrototype, PromiseThen,
  Map, MapPrototype, Set, SetPrototype, WeakMapPrototype, WeakSetPrototype, WeakRefPrototype,
  FinalizationRegistryPrototype, DisposableStackPrototype, AsyncDisposableStackPrototype,
  ArrayBuffer, ArrayBufferPrototype, SharedArrayBuffer, SharedArrayBufferPrototype, DataViewPrototype,
  TypedArray, TypedArrayPrototype,
#define HUNCH_ENUMERATOR(name, type) name##Array,
  HUNCH_TYPED_ARRAYS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
#define HUNCH_ENUMERATOR(name, type) name##ArrayPrototype,
  HUNCH_TYPED_ARRAYS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
  Count,
};
// clang-format on

class Realm : public CustomCell {
 public:
  // With every builtin set up. A realm lives for as long as one of its functions does.
  static Realm* create(Vm& vm);
  explicit Realm(Vm& vm) : vm(vm), heap(vm.heap), names(vm.names), symbols(vm.symbols) {}

  Object* builtin(Builtin which) const { return builtins_[static_cast<size_t>(which)]; }
  void set_builtin(Builtin which, Object* object) { builtins_[static_cast<size_t>(which)].set(this, object); }
  PropertyKey key(std::string_view utf8) { return PropertyKey::from_utf8(vm, utf8); }
  String* string(std::string_view utf8) { return String::from_utf8(vm, utf8); }

  // An object of a class derived from Object, whose constructor takes a shape and then `parameters`.
  template <class T, class... Parameters>
  T* make(Object* prototype, Parameters&&... parameters) {
    Shape* shape = Shape::root(vm, prototype, {.kind = T::cell_kind});
    return heap.make<T>(shape, static_cast<Parameters&&>(parameters)...);
  }
  Object* make_object() { return Object::create(object_shape_); }  // `{}`
  Object* make_object(Object* prototype) { return Object::create(Shape::root_for_instances(vm, prototype)); }
  Object* make_iterator_result(Value value, bool is_done);
  Array* make_array(std::span<const Value> values = {});         // With the narrowest kind that holds them.
  Array* adopt_as_array(ValueArray* elements, uint32_t length);  // The same, without a copy.
  Array* make_array_of_length(uint32_t length);                  // `new Array(length)`
  Shape* object_shape(uint32_t expected_properties);
  Shape* array_shape(ElementsKind dense) const { return array_shapes_[static_cast<size_t>(dense)]; }
  // Whether it is a writable dense array of this realm with no other properties, as a literal makes it.
  bool is_plain_array(const Cell* cell) const {
    return static_cast<uint32_t>(cell->shape_id()) - static_cast<uint32_t>(first_array_shape_) < array_kind_count;
  }

  // A script's top-level `let`, `const` or `class`, or null. It holds the hole until it is initialized.
  PropertyCell* find_global_lexical(PropertyKey name);
  PropertyCell* declare_global_lexical(PropertyKey name, bool is_const);

  // Holds while iterating a plain array does what the specification's own iterator does. Null if it does not now.
  Assumption* untouched_array_iteration() {
    return array_iteration_ && array_iteration_->holds() ? array_iteration_.get() : check_array_iteration();
  }

  // The one T of this realm, made on first use: a CustomCell for a builtin's caches. It may define `set_up(Realm&)`.
  template <class T>
  T& state() {
    if (T* existing = states_.recent<T>()) [[likely]]
      return *existing;
    return find_or_create_state<T>();
  }

  void trace(Tracer& tracer);

  Vm& vm;
  Heap& heap;
  const Names& names;
  const WellKnownSymbols& symbols;
  HeapField<Object*> global;
  HeapField<Shape*> native_function_shape;

 private:
  static constexpr uint32_t array_kind_count = 6;
  void create_foundations();
  Assumption* check_array_iteration();
  template <class T>
  [[gnu::noinline]] T& find_or_create_state() {
    if (T* existing = states_.search<T>()) return *existing;
    T* created = heap.make<T>();
    states_.add(created);
    write_barrier();
    if constexpr (requires { created->set_up(*this); }) created->set_up(*this);
    return *created;
  }

  ShapeId first_array_shape_{};  // The six have consecutive ids.
  HeapField<Shape*> array_shapes_[array_kind_count];
  HeapField<Shape*> object_shape_;
  HeapField<Shape*> iterator_result_shape_;
  HeapField<Assumption*> array_iteration_;
  HeapField<Dictionary*> global_lexicals_;
  HeapField<Object*> builtins_[static_cast<size_t>(Builtin::Count)];
  CellRegistry states_;
};

}  // namespace hunch
