// runtime/builtins/collections.cpp: Map and Set, and their iterators.
// https://tc39.es/ecma262/#sec-keyed-collections
#include "runtime/builtins/collections.h"

#include "runtime/builtins/collections.js.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/call.h"
#include "runtime/operations/dense_arrays.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/protocol_lookup.h"

namespace hunch {
namespace {

constexpr CellKind map = CellKind::Map;
constexpr CellKind set = CellKind::Set;

template <CellKind kind>
Completion<Value> collection_constructor(Realm& realm, const Arguments& arguments) {
  Object* prototype =
      TRY(prototype_for_new(realm, arguments, kind == map ? Builtin::MapPrototype : Builtin::SetPrototype));
  return fill_collection(realm, create_collection(realm, kind, nullptr, prototype),
                         kind == map ? Adder::Set : Adder::Add, arguments[0]);
}

template <CellKind kind>
Completion<Value> clear(Realm& realm, const Arguments& arguments) {
  KeyedCollection* collection = TRY(this_collection<kind>(realm, arguments));
  collection->table.set(collection, collection->table->clear());
  return Value::undefined();
}

template <CellKind kind>
Completion<Value> remove(Realm& realm, const Arguments& arguments) {
  return Value::boolean(collection_delete(TRY(this_collection<kind>(realm, arguments)), arguments[0]));
}

template <CellKind kind>
Completion<Value> has(Realm& realm, const Arguments& arguments) {
  return Value::boolean(collection_has(TRY(this_collection<kind>(realm, arguments)), arguments[0]));
}

template <CellKind kind>
Completion<Value> size(Realm& realm, const Arguments& arguments) {
  return Value::integer(TRY(this_collection<kind>(realm, arguments))->table->count());
}

Completion<Value> get_entry(Realm& realm, const Arguments& arguments) {
  return map_get(TRY(this_collection<map>(realm, arguments)), arguments[0]);
}

Completion<Value> set_entry(Realm& realm, const Arguments& arguments) {
  map_set(TRY(this_collection<map>(realm, arguments)), arguments[0], arguments[1]);
  return arguments.receiver;
}

Completion<Value> add(Realm& realm, const Arguments& arguments) {
  set_add(TRY(this_collection<set>(realm, arguments)), arguments[0]);
  return arguments.receiver;
}

template <bool is_computed>
Completion<Value> get_or_insert(Realm& realm, const Arguments& arguments) {
  KeyedCollection* collection = TRY(this_collection<map>(realm, arguments));
  if (is_computed) TRY(require_callable(realm, arguments[1]));
  Value key = arguments[0] == Value::float64(-0.0) ? Value::int32(0) : arguments[0];
  if (OrderedTable::Entry* entry = collection->table->find(key)) return entry->value;
  Value value = is_computed ? TRY(call(realm, arguments[1], Value::undefined(), {key})) : arguments[1];
  map_set(collection, key, value);
  return value;
}

template <CellKind kind>
Object* define_collection(Realm& realm, const char* name, const char* iterator_tag, std::string_view next_source) {
  Object* prototype = create_prototype(realm, kind == map ? Builtin::MapPrototype : Builtin::SetPrototype);
  Object* constructor = define_constructor(realm, name, 0, collection_constructor<kind>, prototype);
  realm.set_builtin(kind == map ? Builtin::Map : Builtin::Set, constructor);
  define_species(realm, constructor);
  define_methods(realm, prototype,
                 {{"has", 1, has<kind>, kind == map ? KnownFunction::MapHas : KnownFunction::SetHas},
                  {"delete", 1, remove<kind>, kind == map ? KnownFunction::MapDelete : KnownFunction::SetDelete},
                  {"clear", 0, clear<kind>}});
  define_getter(realm, prototype, "size", size<kind>, kind == map ? KnownFunction::MapSize : KnownFunction::SetSize);
  define_to_string_tag(realm, prototype, name);

  Object* iterators = create_prototype(
      realm, kind == map ? Builtin::MapIteratorPrototype : Builtin::SetIteratorPrototype, Builtin::IteratorPrototype);
  Object* next = define_script_method(realm, iterators, {"next", 0, next_source});
  define_internal(realm, kind == map ? "%mapIteratorNext" : "%setIteratorNext", next);
  define_to_string_tag(realm, iterators, iterator_tag);
  return prototype;
}

void define_map(Realm& realm) {
  Object* prototype = define_collection<map>(realm, "Map", "Map Iterator", js::mapNext);
  define_internal(realm, "%Map", realm.builtin(Builtin::Map));
  define_internal(realm, "%mapGet", define_method(realm, prototype, {"get", 1, get_entry, KnownFunction::MapGet}));
  define_internal(realm, "%mapSet", define_method(realm, prototype, {"set", 2, set_entry, KnownFunction::MapSet}));
  define_internal_constructor(realm, {"%MapIterator", 2, js::MapIterator},
                              realm.builtin(Builtin::MapIteratorPrototype));
  define_methods(realm, prototype,
                 {{"getOrInsert", 2, get_or_insert<false>}, {"getOrInsertComputed", 2, get_or_insert<true>}});
  define_script_methods(realm, prototype,
                        {{"forEach", 1, js::mapForEach}, {"keys", 0, js::mapKeys}, {"values", 0, js::mapValues}});
  define_value(realm, prototype, realm.symbols.iterator,
               define_script_method(realm, prototype, {"entries", 0, js::mapEntries}));
  define_script_method(realm, realm.builtin(Builtin::Map), {"groupBy", 2, js::groupBy});
}

void define_set(Realm& realm) {
  Object* prototype = define_collection<set>(realm, "Set", "Set Iterator", js::setNext);
  define_internal_constructor(realm, {"%SetIterator", 2, js::SetIterator},
                              realm.builtin(Builtin::SetIteratorPrototype));
  define_method(realm, prototype, {"add", 1, add, KnownFunction::SetAdd});
  define_script_methods(realm, prototype, {{"forEach", 1, js::setForEach}, {"entries", 0, js::setEntries}});
  Object* values = define_script_method(realm, prototype, {"values", 0, js::setValues});
  define_internal(realm, "%setIterator", values);
  define_value(realm, prototype, realm.names.keys, values);
  define_value(realm, prototype, realm.symbols.iterator, values);
}

}  // namespace

KeyedCollection* create_collection(Realm& realm, CellKind kind, OrderedTable* table, Object* prototype) {
  if (!table) table = OrderedTable::create(realm.heap, OrderedTable::Strength::Strong);
  if (!prototype) prototype = realm.builtin(kind == map ? Builtin::MapPrototype : Builtin::SetPrototype);
  return realm.heap.make<KeyedCollection>(Shape::root(realm.vm, prototype, {.kind = kind}), table);
}

Completion<Value> fill_collection(Realm& realm, Object* collection, Adder adder, Value iterable) {
  if (iterable.is_nullish()) return collection;
  Value method = TRY(get_by_protocol(realm, collection, adder == Adder::Set ? realm.names.set : realm.names.add));
  TRY(require_callable(realm, method));
  auto* native = method.try_as<NativeFunction>();
  bool is_builtin = native && (collection->kind() == map
                                   ? native->known == KnownFunction::MapSet
                                   : collection->kind() == CellKind::Set && native->known == KnownFunction::SetAdd);
  if (is_builtin && adder == Adder::Add && iterable.is(CellKind::Set) && has_original_iterator(realm, iterable)) {
    OrderedTable& members = *iterable.as<KeyedCollection>()->table;
    auto* copy = static_cast<KeyedCollection*>(collection);
    // A getter of `add` may have put something there.
    if (copy->table->count() == 0 && copy->table->entries().empty()) {
      copy->table.set(copy, copy->table->replace_with(members.copy(members.count())));
      return collection;
    }
  }
  TRY(iterate(realm, iterable, [&](Value item) -> Completion<> {
    Value operands[2] = {item};
    if (adder == Adder::Set) {
      if (!item.is_object())
        return throw_type_error(realm, "Iterator value " + describe_value(item) + " is not an entry object");
      auto pair = few_own_elements(item.as_object(), 0, 2);
      for (uint32_t i = 0; i < 2; i++)
        operands[i] = pair ? (*pair)[i] : TRY(get(realm, item.as_object(), PropertyKey::from_index(i)));
    }
    if (is_builtin) return map_set(collection, operands[0], operands[1]), Completion<>();
    TRY(call(realm, method, collection, std::span<const Value>(operands, adder == Adder::Set ? 2 : 1)));
    return {};
  }));
  return collection;
}

void set_up_collections(Realm& realm) {
  define_private_slots(realm, {"#mapTable", "#setTable", "#position"});
  define_map(realm);
  define_set(realm);
}

}  // namespace hunch
