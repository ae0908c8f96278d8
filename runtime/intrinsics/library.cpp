// runtime/intrinsics/library.cpp: the intrinsics on the hot paths of builtins that are written in JavaScript.
// What such builtins need less often is an ordinary native function: see `define_internal_functions`.
#include "runtime/builtins/array_like.h"
#include "runtime/intrinsics/declarations.h"
#include "runtime/objects/ordered_table.h"
#include "runtime/operations/errors.h"

namespace hunch::intrinsics {
namespace {

Completion<Value> table_of(Realm& realm, Value collection, CellKind kind, const char* name) {
  if (collection.is(kind)) return collection.as<KeyedCollection>()->table.get();
  return throw_type_error(realm, describe_value(collection) + " is not a " + name);
}

OrderedTable* table_in(std::span<const Value> arguments) { return arguments[0].as<OrderedTable>(); }
uint32_t index_in(std::span<const Value> arguments) { return static_cast<uint32_t>(arguments[1].as_number()); }

}  // namespace

HUNCH_INTRINSIC(ThrowNotCallable) {
  return throw_type_error(realm, describe_value(arguments[0]) + " is not a function");
}
HUNCH_INTRINSIC(IsTypedArray) { return Value::boolean(arguments[0].is(CellKind::TypedArray)); }

HUNCH_INTRINSIC(PlainSpeciesArray) {
  if (!has_default_species(realm, arguments[0])) return Value::undefined();
  return array_with_room(realm, static_cast<uint64_t>(arguments[1].as_number()));
}

HUNCH_INTRINSIC(MapTable) { return table_of(realm, arguments[0], CellKind::Map, "Map"); }
HUNCH_INTRINSIC(SetTable) { return table_of(realm, arguments[0], CellKind::Set, "Set"); }
HUNCH_INTRINSIC(SeekEntry) { return Value::int32(table_in(arguments)->seek(index_in(arguments))); }
HUNCH_INTRINSIC(EntryKey) { return table_in(arguments)->entries()[index_in(arguments)].key; }
HUNCH_INTRINSIC(EntryValue) { return table_in(arguments)->entries()[index_in(arguments)].value; }
HUNCH_INTRINSIC(SuccessorTable) { return table_in(arguments)->successor(); }
HUNCH_INTRINSIC(IndexInSuccessor) {
  return Value::integer(table_in(arguments)->index_in_successor(index_in(arguments)));
}

}  // namespace hunch::intrinsics
