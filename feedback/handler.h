// feedback/handler.h: what an inline cache does once it has recognized a shape.
//
// The common cases fit in one word, whose lowest bit is set. Anything else points to a HandlerObject. A handler can go
// stale, but never wrong: it then fails its own check, and the cache computes it again.
#pragma once

#include "runtime/realm.h"

namespace hunch {

// What a site does with its property.
enum class Access : uint8_t { Load, Store, Define, Has, LoadPrivate, StorePrivate, DefinePrivate };

constexpr bool is_store(Access access) {
  return access != Access::Load && access != Access::Has && access != Access::LoadPrivate;
}

struct HandlerObject : CustomCell {
  enum class Kind : uint8_t {
    Cell,              // The data property in `cell`, of a prototype or of the receiver itself.
    CellAccessor,      // The getter or setter in `cell`.
    TypedArrayLength,  // The builtin getter in `cell`, which need not be called.
    Missing,
    // The receiver's own hash table. What is not there is in `cell` or missing, for a load, and added, for a store.
    Dictionary,
    Transition,  // Adds the field that `next` describes.
  };

  HandlerObject(Kind kind, Assumption* validity, PropertyCell* cell, Shape* next)
      : kind(kind), validity(validity), cell(cell), next(next) {}
  bool is_valid() const { return !validity || validity->holds(); }
  void trace(Tracer& tracer) { tracer.visit_all(validity, cell, next); }

  const Kind kind;
  Assumption* const validity;  // Of the prototype chain, if the handler relies on it.
  PropertyCell* const cell;
  Shape* const next;
};

class Handler {
 public:
  enum class Kind : uint8_t {
    InObjectField = 1,
    OutOfLineField = 3,
    FieldAccessor = 5,  // The receiver's own getter or setter.
    ArrayLength = 7,
    StringLength = 9,
    ArrayElement = 11,   // Dense.
    ObjectElement = 13,  // Dense, of an object that is no array.
    TypedElement = 15,
    StringElement = 17,
    Generic = 19,  // Nothing can be cached, as for a proxy.
  };

  Handler() = default;
  Handler(Kind kind) : bits_(static_cast<uint8_t>(kind)) {}
  Handler(HandlerObject* object) : bits_(reinterpret_cast<uintptr_t>(object)) {}
  // Bits 0 to 7: the kind; 8 to 15: a representation or elements kind; 16 to 31: the offset; 32 to 63: a shape id.
  static Handler field(Kind kind, FieldOffset offset, FieldType type) {
    Handler handler(kind);
    handler.bits_ |= uint64_t{static_cast<uint8_t>(type.representation)} << 8 | uint64_t{offset.bytes} << 16 |
                     uint64_t{offset.is_in_object} << 31 | uint64_t{static_cast<uint32_t>(type.shape)} << 32;
    return handler;
  }
  static Handler element(Kind kind, ElementsKind elements) {
    Handler handler(kind);
    handler.bits_ |= uint64_t{static_cast<uint8_t>(elements)} << 8;
    return handler;
  }

  bool operator==(const Handler&) const = default;
  bool is_object() const { return (bits_ & 1) == 0; }
  HandlerObject* object() const { return reinterpret_cast<HandlerObject*>(bits_); }
  bool is(Kind kind) const { return static_cast<uint8_t>(bits_) == static_cast<uint8_t>(kind); }
  bool is_field() const { return is(Kind::InObjectField) || is(Kind::OutOfLineField); }
  bool is_dense_element() const { return is(Kind::ArrayElement) || is(Kind::ObjectElement); }
  FieldOffset offset() const { return {static_cast<uint16_t>(bits_ >> 16 & 0x7FFF), (bits_ >> 31 & 1) != 0}; }
  FieldType field_type() const { return {static_cast<Representation>(bits_ >> 8), static_cast<ShapeId>(bits_ >> 32)}; }
  ElementsKind elements_kind() const { return static_cast<ElementsKind>(bits_ >> 8); }

  const char* describe() const;
  void trace(Tracer& tracer) const {
    if (is_object()) tracer.visit(object());
  }

 private:
  uint64_t bits_ = 0;
};

// None for null and undefined.
inline ShapeId shape_id_of(Value value) {
  if (value.is_cell_or_hole()) [[likely]]
    return value.as_cell()->shape_id();
  return value.is_number() ? ShapeId::Number : value.is_boolean() ? ShapeId::Boolean : ShapeId::None;
}
std::string describe_shape(Vm& vm, ShapeId id);

// These only look, and so give Generic for a store that the runtime has yet to make possible, such as one that needs a
// new shape or overwrites a constant field. The optimizer calls them too, for shapes that it knows.
Handler compute_named_handler(Realm& realm, ShapeId shape, PropertyKey key, Access access);
Handler compute_element_handler(Vm& vm, ShapeId shape, Access access);

}  // namespace hunch
