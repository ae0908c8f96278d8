// runtime/heap/cell.h: the eight bytes with which everything in the heap begins.
//
// A type of cell derives from CustomCell or CustomObject, or names its kind in `cell_kind` and is listed in
// objects/cell_classes.cpp. It may define:
//   void trace(Tracer&)             visits its references (an object calls Object::trace too); any thread may call it
//   void trace_ephemerons(Tracer&)  in a full collection, is called until nothing new is marked
//   void prune()                    after a full collection's marking, drops weak references to unmarked cells
//   a destructor                    frees `malloc` memory; it must not touch other cells
// Invariant: a constructor allocates no cell, so that the collector never meets half of one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <typeinfo>

#include "frontend/support/check.h"

namespace hunch {

class Heap;
class Tracer;
class Vm;

enum class CellKind : uint8_t {
  Free,
  // Parts of the engine, which scripts never see.
  ValueArray,
  TrimmedValueArray,
  Dictionary,
  Scope,
  Shape,
  Accessor,
  PropertyCell,
  FunctionInfo,
  CustomCell,
  // Primitives.
  String,
  Symbol,
  BigInt,
  // Objects.
  Object,
  Array,
  Arguments,
  Error,
  RegExp,
  Date,
  Map,
  Set,
  Promise,
  Generator,
  ArrayBuffer,
  DataView,
  CustomObject,
  // Objects with their own internal methods. The first three differ only for indices.
  TypedArray,
  StringObject,
  MappedArguments,
  ModuleNamespace,
  Proxy,
  // Objects that can be called.
  CallableProxy,
  Closure,
  NativeFunction,
  BoundFunction,
};
inline constexpr size_t cell_kind_count = static_cast<size_t>(CellKind::BoundFunction) + 1;

// Stands for a Shape. The first few belong to primitives, so that one comparison is a complete guard for any cell.
enum class ShapeId : uint32_t { None, Number, Boolean, String, Symbol, BigInt, FirstObject };

enum class GcState : uint8_t {
  Young,
  Old,         // A store into it has to tell the collector.
  Remembered,  // Old, and the next collection will trace it anyway.
};

class Cell;

// How the collector treats one type of cell.
struct CellClass {
  void (*trace)(Cell*, Tracer&);
  void (*trace_ephemerons)(Cell*, Tracer&);
  void (*prune)(Cell*);
  void (*destroy)(Cell*);
  const std::type_info* type;  // For messages.
};

template <class T>
constexpr CellClass describe_cell() {
  CellClass result{.type = &typeid(T)};
  if constexpr (requires { &T::trace; })
    result.trace = [](Cell* cell, Tracer& to) { static_cast<T*>(cell)->trace(to); };
  if constexpr (requires { &T::trace_ephemerons; }) {
    result.trace_ephemerons = [](Cell* cell, Tracer& to) { static_cast<T*>(cell)->trace_ephemerons(to); };
  }
  if constexpr (requires { &T::prune; }) result.prune = [](Cell* cell) { static_cast<T*>(cell)->prune(); };
  if constexpr (!__is_trivially_destructible(T)) result.destroy = [](Cell* cell) { static_cast<T*>(cell)->~T(); };
  return result;
}

// Its address identifies T.
template <class T>
inline constexpr CellClass class_of = describe_cell<T>();

// Null for the custom kinds, whose cells name their own class.
extern const std::array<const CellClass*, cell_kind_count> classes_by_kind;

class Cell {
 public:
  Cell(const Cell&) = delete;
  Cell& operator=(const Cell&) = delete;

  CellKind kind() const { return kind_; }
  ShapeId shape_id() const { return ShapeId{word_}; }
  bool is_object() const { return kind_ >= CellKind::Object; }
  bool is_callable() const { return kind_ >= CellKind::CallableProxy; }
  bool is_young() const { return gc_state_ == GcState::Young; }
  bool is_remembered() const { return gc_state_ == GcState::Remembered; }
  Heap& heap() const;  // Defined in block.h, as are the next two.
  Vm& vm() const;
  bool is_marked() const;

  // This cell if it is exactly a T, and null otherwise. A type that spans several kinds defines `has_kind`.
  template <class T>
  T* try_as() {
    if constexpr (requires { T::has_kind(kind_); }) {
      return T::has_kind(kind_) ? static_cast<T*>(this) : nullptr;
    } else if constexpr (T::cell_kind == CellKind::CustomCell || T::cell_kind == CellKind::CustomObject) {
      if (kind_ != T::cell_kind || static_cast<T*>(this)->custom_class != &class_of<T>) return nullptr;
      return static_cast<T*>(this);
    } else {
      return kind_ == T::cell_kind ? static_cast<T*>(this) : nullptr;
    }
  }

  // Call after storing a reference anywhere that this cell's `trace` visits. HeapField does it for you.
  // Minor collections do not trace old cells, so an edge from old to young has to be remembered. So has any other
  // new edge, to a shape or a key too, as gradual marking may have traced this cell already.
  void write_barrier() {
    if (gc_state_ == GcState::Old) [[unlikely]]
      remember();
  }

 protected:
  explicit Cell(CellKind kind, uint32_t word = 0) : word_(word), kind_(kind) {}

  [[clang::preserve_most]] void remember();

  uint32_t word_;  // The shape id of a cell that scripts can see. Others use it as they like.
  CellKind kind_;
  GcState gc_state_ = GcState::Young;
  uint8_t flags_ = 0;  // Both for the type's own use.
  uint8_t extra_ = 0;

  friend class GradualMarker;
  friend class Marker;
  friend class Heap;
  friend struct Layout;
};

// The base of any internal cell without a kind of its own.
class CustomCell : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::CustomCell;
  const CellClass* custom_class = nullptr;  // Set by Heap::make.

 protected:
  CustomCell() : Cell(cell_kind) {}
};

}  // namespace hunch
