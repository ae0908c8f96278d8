#include "runtime/objects/dictionary.h"

#include <algorithm>
#include <bit>

namespace hunch {

Dictionary* Dictionary::create(Heap& heap, uint32_t expected_count) {
  uint32_t capacity = std::bit_ceil(std::max(expected_count, 4U));
  return heap.make_sized<Dictionary>(sizeof(Dictionary) + capacity * (sizeof(Entry) + sizeof(uint32_t)), capacity);
}

Dictionary* Dictionary::refitted() {
  Dictionary* copy = create(heap(), count_ + count_ / 2 + 1);
  for (const Entry& entry : entries()) {
    if (entry.key) copy = copy->add(entry.key, entry.value, entry.attributes);
  }
  return copy;
}

Dictionary* Dictionary::shrunk() {
  constexpr uint32_t smallest_shrunk_capacity = 64;
  return capacity() >= smallest_shrunk_capacity && count_ < used_ / 8 ? refitted() : this;
}

Dictionary* Dictionary::add(PropertyKey key, Value value, Attributes attributes) {
  if (used_ == capacity()) return refitted()->add(key, value, attributes);
  uint32_t& bucket = bucket_of(key);
  used_++;
  count_++;
  Entry& entry = entries().back();
  entry = {.key = key, .next = bucket, .attributes = attributes};
  bucket = used_;
  set(entry, value);
  if (!key.is_index()) Heap::write_barrier(this, reinterpret_cast<Value*>(&entry.key), key.as_cell());
  return this;
}

void Dictionary::remove(Entry& entry) {
  Entry* first = entries().data();
  uint32_t* link = &bucket_of(entry.key);
  while (&first[*link - 1] != &entry) link = &first[*link - 1].next;
  *link = entry.next;
  entry = {};
  count_--;
}

void Dictionary::trace(Tracer& tracer) {
  for (const Entry& entry : entries()) {
    if (tracer.is_full()) entry.key.trace(tracer);
    tracer.visit(entry.value);
  }
}

PropertyCell::PropertyCell(Value value, Attributes attributes, BreakReason reason)
    : Cell(cell_kind), value_(value), attributes_(attributes), reason_(reason) {}

void PropertyCell::widen_for(Value value) {
  if (value == value_ && is_constant_) return;
  bool is_first_value = is_constant_ && (value_.is_hole() || value_.is_undefined());
  if (!is_first_value) {
    bool were_int32 = is_constant_ && value_.is_int32() && value.is_int32();
    bool were_numbers = representation_ != Representation::Any && value_.is_number() && value.is_number();
    representation_ = were_int32 ? Representation::Int32 : were_numbers ? Representation::Number : Representation::Any;
    is_constant_ = false;
  }
  assumption_.invalidate(this, reason_);
}

void PropertyCell::retire() {
  assumption_.invalidate(this, reason_);
  value_ = Value::hole();
}

void PropertyCell::trace(Tracer& tracer) {
  tracer.visit(value_);
  assumption_.trace(tracer);
}

}  // namespace hunch
