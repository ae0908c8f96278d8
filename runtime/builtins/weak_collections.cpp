// runtime/builtins/weak_collections.cpp: WeakMap and WeakSet.
// https://tc39.es/ecma262/#sec-weakmap-objects
#include "runtime/builtins/set_up.h"
#include "runtime/builtins/weak.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

template <Adder adder>
Completion<WeakCollection<adder>*> this_weak(Realm& realm, const Arguments& arguments) {
  return receiver_as<WeakCollection<adder>>(realm, arguments,
                                            adder == Adder::Set ? "WeakMap.prototype" : "WeakSet.prototype");
}

Completion<> require_weak_key(Realm& realm, Value key) {
  if (can_be_held_weakly(key)) return {};
  return throw_type_error(realm, "Invalid value used as weak collection key: " + describe_value(key));
}

template <Adder adder>
Completion<Value> weak_constructor(Realm& realm, const Arguments& arguments) {
  Object* prototype = TRY(
      prototype_for_new(realm, arguments, adder == Adder::Set ? Builtin::WeakMapPrototype : Builtin::WeakSetPrototype));
  OrderedTable* table = OrderedTable::create(realm.heap, OrderedTable::Strength::WeakKeys);
  return fill_collection(realm, realm.make<WeakCollection<adder>>(prototype, table), adder, arguments[0]);
}

template <Adder adder>
Completion<Value> insert(Realm& realm, const Arguments& arguments) {
  auto* collection = TRY(this_weak<adder>(realm, arguments));
  TRY(require_weak_key(realm, arguments[0]));
  collection->table.set(collection, collection->table->set(arguments[0], adder == Adder::Set ? arguments[1] : Value()));
  return collection;
}

template <Adder adder>
Completion<Value> has(Realm& realm, const Arguments& arguments) {
  return Value::boolean(TRY(this_weak<adder>(realm, arguments))->table->find(arguments[0]) != nullptr);
}

template <Adder adder>
Completion<Value> remove(Realm& realm, const Arguments& arguments) {
  auto* collection = TRY(this_weak<adder>(realm, arguments));
  OrderedTable::Entry* entry = collection->table->find(arguments[0]);
  if (entry) collection->table.set(collection, collection->table->remove(*entry));
  return Value::boolean(entry != nullptr);
}

Completion<Value> get_entry(Realm& realm, const Arguments& arguments) {
  OrderedTable::Entry* entry = TRY(this_weak<Adder::Set>(realm, arguments))->table->find(arguments[0]);
  return entry ? entry->value : Value::undefined();
}

template <bool is_computed>
Completion<Value> get_or_insert(Realm& realm, const Arguments& arguments) {
  WeakMap* map = TRY(this_weak<Adder::Set>(realm, arguments));
  TRY(require_weak_key(realm, arguments[0]));
  if (is_computed) TRY(require_callable(realm, arguments[1]));
  if (OrderedTable::Entry* entry = map->table->find(arguments[0])) return entry->value;
  Value value = is_computed ? TRY(call(realm, arguments[1], Value::undefined(), {arguments[0]})) : arguments[1];
  map->table.set(map, map->table->set(arguments[0], value));
  return value;
}

template <Adder adder>
Object* define_weak(Realm& realm, const char* name, Builtin which) {
  Object* prototype = create_prototype(realm, which);
  define_constructor(realm, name, 0, weak_constructor<adder>, prototype);
  define_methods(realm, prototype, {{"delete", 1, remove<adder>}, {"has", 1, has<adder>}});
  define_to_string_tag(realm, prototype, name);
  return prototype;
}

}  // namespace

void set_up_weak_collections(Realm& realm) {
  define_methods(realm, define_weak<Adder::Set>(realm, "WeakMap", Builtin::WeakMapPrototype),
                 {{"get", 1, get_entry},
                  {"set", 2, insert<Adder::Set>},
                  {"getOrInsert", 2, get_or_insert<false>},
                  {"getOrInsertComputed", 2, get_or_insert<true>}});
  define_method(realm, define_weak<Adder::Add>(realm, "WeakSet", Builtin::WeakSetPrototype),
                {"add", 1, insert<Adder::Add>});
}

}  // namespace hunch
