// runtime/objects/dictionary.h: a hash table of properties that remembers the order in which they were added.
#pragma once

#include <span>

#include "runtime/objects/assumption.h"
#include "runtime/objects/field_type.h"
#include "runtime/objects/property_key.h"

namespace hunch {

class Dictionary : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::Dictionary;
  struct Entry {
    PropertyKey key;  // Empty once removed.
    Value value;
    uint32_t next;  // In the same bucket, counting from 1.
    Attributes attributes;
  };

  static Dictionary* create(Heap& heap, uint32_t expected_count);

  uint32_t count() const { return count_; }
  std::span<Entry> entries() { return {reinterpret_cast<Entry*>(this + 1), used_}; }
  Entry* find(PropertyKey key) {
    Entry* first = entries().data();
    for (uint32_t link = bucket_of(key); link != 0; link = first[link - 1].next) {
      if (first[link - 1].key == key) return &first[link - 1];
    }
    return nullptr;
  }
  void set(Entry& entry, Value value) {
    entry.value = value;
    Heap::write_barrier(this, &entry.value, value);
  }
  // `key` must be absent. Returns this dictionary, or a larger one to use from now on.
  [[nodiscard]] Dictionary* add(PropertyKey key, Value value, Attributes attributes);
  void remove(Entry& entry);
  // This dictionary, or a smaller one if most of its entries have been removed.
  [[nodiscard]] Dictionary* shrunk();

  void trace(Tracer& tracer);

 private:
  friend class Heap;
  explicit Dictionary(uint32_t capacity) : Cell(cell_kind, capacity) {}
  Dictionary* refitted();
  uint32_t capacity() const { return word_; }  // A power of two: that many entries follow, then that many buckets.
  uint32_t& bucket_of(PropertyKey key) {
    return reinterpret_cast<uint32_t*>(entries().data() + capacity())[key.hash() & (capacity() - 1)];
  }

  uint32_t used_ = 0;
  uint32_t count_ = 0;
};

// One property of a watched object, or one global variable. Caches point straight at it.
// Invariant: once its property is deleted or redefined, it holds the hole for ever, and a new cell takes over.
class PropertyCell : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::PropertyCell;

  // A `let` or `const` starts with the hole.
  PropertyCell(Value value, Attributes attributes, BreakReason reason);

  Value value() const { return value_; }
  Attributes attributes() const { return attributes_; }
  // It has had one value, not counting an undefined that came first.
  bool is_constant() const { return is_constant_; }
  // Int32, Number or Any, for a cell that is not constant.
  FieldType type() const { return {representation_}; }
  // Holds while the cell stays in use, and stays constant or keeps its type.
  Assumption* assumption() { return assumption_.get(this); }

  void set(Value value) {
    if (is_constant_ || !type().admit(value)) [[unlikely]]
      widen_for(value);
    value_ = value;
    write_barrier();
  }
  void retire();
  void trace(Tracer& tracer);

 private:
  friend struct Layout;
  void widen_for(Value value);

  Value value_;
  LazyAssumption assumption_;
  Attributes attributes_;
  BreakReason reason_;
  Representation representation_ = Representation::None;
  bool is_constant_ = true;
};

}  // namespace hunch
