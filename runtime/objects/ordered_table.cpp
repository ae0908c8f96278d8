// runtime/objects/ordered_table.cpp: the hash table behind Map, Set and their weak kin.
#include "runtime/objects/ordered_table.h"

#include <algorithm>
#include <bit>

#include "runtime/heap/marker.h"
#include "runtime/objects/bigint.h"

namespace hunch {
namespace {

constexpr uint32_t smallest_capacity = 4;
constexpr uint32_t smallest_shrunk_capacity = 64;

Value normalize(Value key) {
  if (!key.is_double()) return key;
  return Value::purified(key.as_double() + 0.0);  // The addition turns -0 into +0.
}

uint32_t mix(uint64_t bits) { return static_cast<uint32_t>(((bits ^ (bits >> 32)) * 0x9E37'79B9'7F4A'7C15) >> 32); }

// Neighbouring integers, and cells that were allocated together, get neighbouring buckets, which the cache likes.
uint32_t hash_nearby(uint64_t number) { return mix(number >> 6) + (number & 63); }

[[gnu::always_inline]] inline uint32_t hash_of(Value key) {
  if (key.is_int32()) return hash_nearby(key.bits());
  if (!key.is_cell_or_hole()) return mix(key.bits());
  if (key.as_cell()->kind() == CellKind::String) return key.as_string()->hash();
  if (key.as_cell()->kind() == CellKind::BigInt) return key.as_bigint()->hash();
  return hash_nearby(key.bits() / Block::granule);  // Cells never move.
}

bool has_same_contents(Value left, Value right) {
  if (left.is_string()) return right.is_string() && left.as_string()->equals(right.as_string());
  return left.is_bigint() && right.is_bigint() && left.as_bigint()->equals(right.as_bigint());
}

HeapField<OrderedTable*>& table_of(Object* collection) { return static_cast<KeyedCollection*>(collection)->table; }

}  // namespace

OrderedTable* OrderedTable::create(Heap& heap, Strength strength, uint32_t expected_count) {
  uint32_t capacity = std::bit_ceil(std::max(expected_count, smallest_capacity));
  return heap.make_sized<OrderedTable>(sizeof(OrderedTable) + capacity * (sizeof(Entry) + sizeof(uint32_t)), strength,
                                       capacity);
}

[[gnu::always_inline]] inline OrderedTable::Entry* OrderedTable::find(Value key, uint32_t hash) {
  Entry* first = entries().data();
  for (uint32_t link = bucket_of(hash); link != 0; link = first[link - 1].next) {
    Entry& entry = first[link - 1];
    if (entry.key == key || (entry.hash == hash && has_same_contents(entry.key, key))) return &entry;
  }
  return nullptr;
}

OrderedTable::Entry* OrderedTable::find(Value key) {
  key = normalize(key);
  return find(key, hash_of(key));
}

void OrderedTable::append(Value key, Value value, uint32_t hash) {
  uint32_t& bucket = bucket_of(hash);
  Entry& entry = entries().data()[used_];
  entry = {key, value, hash, bucket};
  bucket = ++used_;
  count_++;
  Heap::write_barrier(this, &entry.key, entry.key);
  Heap::write_barrier(this, &entry.value, entry.value);
}

OrderedTable* OrderedTable::set(Value key, Value value) {
  key = normalize(key);
  uint32_t hash = hash_of(key);
  if (Entry* entry = find(key, hash)) {
    entry->value = value;
    Heap::write_barrier(this, &entry->value, value);
    return this;
  }
  OrderedTable* table = used_ < capacity_ ? this : replace_with(copy(count_ + count_ / 2 + 1));
  table->append(key, value, hash);
  return table;
}

void OrderedTable::unlink(Entry& entry) {
  Entry* first = entries().data();
  uint32_t* link = &bucket_of(entry.hash);
  while (&first[*link - 1] != &entry) link = &first[*link - 1].next;
  *link = entry.next;
  entry.key = entry.value = Value::hole();
  count_--;
  while (first_live_ < used_ && first[first_live_].key.is_hole()) first_live_++;
}

OrderedTable* OrderedTable::remove(Entry& entry) {
  unlink(entry);
  return capacity_ >= smallest_shrunk_capacity && count_ < capacity_ / 8 ? replace_with(copy(2 * count_)) : this;
}

OrderedTable* OrderedTable::clear() {
  if (count_ == 0) return this;
  OrderedTable* empty = create(heap(), strength_);
  used_ = 0;
  return replace_with(empty);
}

OrderedTable* OrderedTable::copy(uint32_t expected_count) {
  OrderedTable* result = create(heap(), strength_, expected_count);
  for (const Entry& entry : entries()) {
    if (!entry.key.is_hole()) result->append(entry.key, entry.value, entry.hash);
  }
  return result;
}

OrderedTable* OrderedTable::replace_with(OrderedTable* successor) {
  successor_.set(this, successor);
  return successor;
}

uint32_t OrderedTable::index_in_successor(uint32_t index) {
  auto passed = entries().first(std::min(index, used_));
  return static_cast<uint32_t>(std::ranges::count_if(passed, [](const Entry& entry) { return !entry.key.is_hole(); }));
}

// Of a table that has been replaced, only the gaps matter.
void OrderedTable::trace(Tracer& tracer) {
  if (successor_) return tracer.visit(successor_);
  if (strength_ == Strength::WeakKeys && tracer.is_full()) return;
  for (const Entry& entry : entries()) tracer.visit_all(entry.key, entry.value);
}

void OrderedTable::trace_ephemerons(Tracer& tracer) {
  if (strength_ == Strength::Strong || successor_) return;
  for (const Entry& entry : entries()) {
    if (!entry.key.is_hole()) static_cast<Marker&>(tracer).visit_if_alive(entry.key.as_cell(), entry.value);
  }
}

void OrderedTable::prune() {
  if (strength_ == Strength::Strong || successor_) return;
  for (Entry& entry : entries()) {
    if (!entry.key.is_hole() && !entry.key.as_cell()->is_marked()) unlink(entry);
  }
}

OrderedTable::Entry* TableCursor::next() {
  for (; table->successor(); table = table->successor()) index = table->index_in_successor(index);
  int32_t found = table->seek(index);
  if (found == OrderedTable::at_end) return nullptr;
  index = found + 1;
  return &table->entries()[found];
}

Value map_get(Object* map, Value key) {
  OrderedTable::Entry* entry = table_of(map)->find(key);
  return entry ? entry->value : Value::undefined();
}

bool collection_has(Object* map_or_set, Value key) { return table_of(map_or_set)->find(key) != nullptr; }

bool collection_delete(Object* map_or_set, Value key) {
  HeapField<OrderedTable*>& table = table_of(map_or_set);
  OrderedTable::Entry* entry = table->find(key);
  if (entry) table.set(map_or_set, table->remove(*entry));
  return entry != nullptr;
}

void map_set(Object* map, Value key, Value value) {
  HeapField<OrderedTable*>& table = table_of(map);
  OrderedTable* current = table->set(key, value);
  if (current != table) table.set(map, current);
}

void set_add(Object* set, Value key) { map_set(set, key, Value::undefined()); }

}  // namespace hunch
