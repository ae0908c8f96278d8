#include "runtime/operations/collection_iterators.h"

#include "runtime/builtins/define.h"
#include "runtime/objects/ordered_table.h"
#include "runtime/operations/dense_arrays.h"

namespace hunch {
namespace {

// What builtins/collections.js makes its iterators of.
struct IteratorParts : CustomCell {
  void set_up(Realm& realm) {
    map_next.set(this, find_internal(realm, "%mapIteratorNext"));
    set_next.set(this, find_internal(realm, "%setIteratorNext"));
    // The engine keeps these symbols alive.
    map_table = private_slot(realm.vm, "#mapTable");
    set_table = private_slot(realm.vm, "#setTable");
    position = private_slot(realm.vm, "#position");
    kind = private_slot(realm.vm, "#kind");
  }
  void trace(Tracer& tracer) { tracer.visit_all(map_next, set_next); }

  HeapField<Value> map_next;
  HeapField<Value> set_next;
  PropertyKey map_table;
  PropertyKey set_table;
  PropertyKey position;
  PropertyKey kind;
};

Value item_of(Realm& realm, IterationKind kind, Value key, Value value) {
  if (kind != IterationKind::Entries) return kind == IterationKind::Keys ? key : value;
  const Value pair[] = {key, value};
  return realm.make_array(pair);
}

}  // namespace

Completion<bool> try_append_remaining_entries(Realm& realm, const IteratorRecord& record, Array* array) {
  constexpr int32_t finished = -1;
  const auto& parts = realm.state<IteratorParts>();
  bool is_of_map = record.next == parts.map_next.get();
  if (!is_of_map && record.next != parts.set_next.get()) return false;
  OwnProperty holder = record.iterator->find_own(is_of_map ? parts.map_table : parts.set_table);
  if (!holder) return false;
  auto& table = *holder.value.as<OrderedTable>();
  auto start = static_cast<int32_t>(record.iterator->find_own(parts.position).value.as_number());
  if (start == finished || table.seek(start) == OrderedTable::replaced) return false;
  if (!is_dense(array->elements_kind()) || !can_hold_dense(realm, uint64_t{array->length()} + table.count()))
    return false;

  auto kind = static_cast<IterationKind>(record.iterator->find_own(parts.kind).value.as_number());
  ValueArray* items = ValueArray::create(realm.heap, table.count());
  uint32_t count = 0;
  for (const OrderedTable::Entry& entry : table.entries().subspan(start)) {
    if (entry.key.is_hole()) continue;
    TRY(realm.vm.poll_interrupts());
    items->set(count, item_of(realm, kind, entry.key, is_of_map ? entry.value : entry.key));
    count++;
  }
  record.iterator->put_own(parts.position, Value::int32(finished), private_slot_attributes);
  std::span<const Value> appended = items->values().first(count);
  append_dense(array, appended, kind_of_values(appended));
  return true;
}

}  // namespace hunch
