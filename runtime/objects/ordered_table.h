// runtime/objects/ordered_table.h: the hash table behind Map, Set and their weak kin. It keeps the order of insertion.
//
// Entries are appended, and a removed one leaves a gap. A table that is full, or mostly gaps, is replaced by a
// successor, and then serves only to tell iterators where their position has gone.
// Invariant: keys are normalized, so only strings and BigInts can be equal without having the same bits.
#pragma once

#include "runtime/objects/object.h"

namespace hunch {

class OrderedTable : public CustomCell {
 public:
  enum class Strength : bool { Strong, WeakKeys };
  struct Entry {
    Value key;  // The hole once removed.
    Value value;
    uint32_t hash;
    uint32_t next;  // In the same bucket, counting from 1.
  };
  static constexpr int32_t at_end = -1;
  static constexpr int32_t replaced = -2;

  static OrderedTable* create(Heap& heap, Strength strength, uint32_t expected_count = 0);
  OrderedTable(Strength strength, uint32_t capacity) : capacity_(capacity), strength_(strength) {}

  uint32_t count() const { return count_; }
  std::span<Entry> entries() { return {reinterpret_cast<Entry*>(this + 1), used_}; }
  bool holds_entries_strongly() const { return strength_ == Strength::Strong && !successor_; }
  Entry* find(Value key);
  // These return this table, or the successor to use from now on.
  [[nodiscard]] OrderedTable* set(Value key, Value value);
  [[nodiscard]] OrderedTable* remove(Entry& entry);
  [[nodiscard]] OrderedTable* clear();
  OrderedTable* copy(uint32_t expected_count);
  // `successor` begins with this table's entries. Returns it.
  OrderedTable* replace_with(OrderedTable* successor);

  // The first entry from `index` on, or `at_end`, or `replaced`.
  int32_t seek(uint32_t index) {
    if (successor_) return replaced;
    if (index < first_live_) index = first_live_;
    while (index < used_ && entries()[index].key.is_hole()) index++;
    return index < used_ ? static_cast<int32_t>(index) : at_end;
  }
  OrderedTable* successor() const { return successor_; }
  uint32_t index_in_successor(uint32_t index);

  void trace(Tracer& tracer);
  void trace_ephemerons(Tracer& tracer);
  void prune();

 private:
  friend struct Layout;
  uint32_t& bucket_of(uint32_t hash) {
    return reinterpret_cast<uint32_t*>(entries().data() + capacity_)[hash & (capacity_ - 1)];
  }
  Entry* find(Value key, uint32_t hash);
  void append(Value key, Value value, uint32_t hash);
  void unlink(Entry& entry);

  HeapField<OrderedTable*> successor_;
  const uint32_t capacity_;  // A power of two: that many entries follow, then that many buckets.
  uint32_t used_ = 0;
  uint32_t count_ = 0;
  uint32_t first_live_ = 0;  // So that a table used as a queue finds its oldest entry at once.
  const Strength strength_;
};

// Goes through a table that may change meanwhile.
struct TableCursor {
  OrderedTable::Entry* next();  // Null at the end.

  OrderedTable* table;
  uint32_t index = 0;
};

// A Map or a Set. A set's values are undefined.
struct KeyedCollection : Object {
  static constexpr bool has_kind(CellKind kind) { return kind == CellKind::Map || kind == CellKind::Set; }
  KeyedCollection(Shape* shape, OrderedTable* table) : Object(shape), table(table) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(table);
  }

  HeapField<OrderedTable*> table;
};

// For optimized code, which has checked the kind. They may allocate, but run no JavaScript and never throw.
Value map_get(Object* map, Value key);
bool collection_has(Object* map_or_set, Value key);
bool collection_delete(Object* map_or_set, Value key);
void map_set(Object* map, Value key, Value value);
void set_add(Object* set, Value key);

}  // namespace hunch
