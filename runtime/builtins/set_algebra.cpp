// runtime/builtins/set_algebra.cpp: the methods that combine or compare a Set with anything that looks like one.
// https://tc39.es/ecma262/#sec-getsetrecord
#include <cmath>

#include "runtime/builtins/collections.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

// The receiver, and the specification's Set Record of the argument.
struct Operands {
  static Completion<Operands> read(Realm& realm, const Arguments& arguments);

  bool is_own_smaller() const { return own->table->count() <= other_size; }
  KeyedCollection* copy_own(Realm& realm) const {
    return create_collection(realm, CellKind::Set, own->table->copy(own->table->count()));
  }
  Completion<bool> other_has(Realm& realm, Value key) const {
    TRY(realm.vm.poll_interrupts());
    return to_boolean(TRY(call(realm, has, other, {key})));
  }
  Completion<IteratorRecord> other_keys(Realm& realm) const { return get_iterator_from_method(realm, other, keys); }

  KeyedCollection* own = nullptr;
  Object* other = nullptr;
  double other_size = 0;
  Value has;
  Value keys;
};

Completion<Operands> Operands::read(Realm& realm, const Arguments& arguments) {
  Operands operands{.own = TRY(this_collection<CellKind::Set>(realm, arguments))};
  if (!arguments[0].is_object())
    return throw_type_error(realm, describe_value(arguments[0]) + " is not a set-like object");
  operands.other = arguments[0].as_object();
  operands.other_size = std::trunc(TRY(to_number(realm, TRY(get(realm, operands.other, realm.names.size)))));
  if (std::isnan(operands.other_size)) return throw_type_error(realm, "The .size property must not be NaN");
  if (operands.other_size < 0) return throw_range_error(realm, "The .size property must not be negative");
  operands.has = TRY(get(realm, operands.other, realm.names.has));
  TRY(require_callable(realm, operands.has));
  operands.keys = TRY(get(realm, operands.other, realm.names.keys));
  TRY(require_callable(realm, operands.keys));
  return operands;
}

// Whether `test` is true of every value. The first false closes the iterator.
template <class Test>
Completion<bool> all_values(Realm& realm, const IteratorRecord& iterator, Test test) {
  for (Value value; !(value = TRY(iterator_step_value(realm, iterator))).is_hole();) {
    TRY(realm.vm.poll_interrupts());
    if (test(value)) continue;
    TRY(iterator_close(realm, iterator.iterator));
    return false;
  }
  return true;
}

template <class Visitor>
Completion<> each_value(Realm& realm, const IteratorRecord& iterator, Visitor visit) {
  TRY(all_values(realm, iterator, [&](Value value) {
    visit(value);
    return true;
  }));
  return {};
}

// Whether the other set gives `expected` for every key of the receiver.
Completion<Value> all_own_keys(Realm& realm, const Operands& sets, bool expected) {
  TableCursor cursor{sets.own->table};
  while (OrderedTable::Entry* entry = cursor.next()) {
    if (TRY(sets.other_has(realm, entry->key)) != expected) return Value::boolean(false);
  }
  return Value::boolean(true);
}

Completion<Value> all_other_keys(Realm& realm, const Operands& sets, bool expected) {
  auto test = [&](Value key) { return collection_has(sets.own, key) == expected; };
  return Value::boolean(TRY(all_values(realm, TRY(sets.other_keys(realm)), test)));
}

Completion<Value> set_union(Realm& realm, const Arguments& arguments) {
  Operands sets = TRY(Operands::read(realm, arguments));
  IteratorRecord keys = TRY(sets.other_keys(realm));
  KeyedCollection* result = sets.copy_own(realm);
  TRY(each_value(realm, keys, [&](Value key) { set_add(result, key); }));
  return result;
}

Completion<Value> intersection(Realm& realm, const Arguments& arguments) {
  Operands sets = TRY(Operands::read(realm, arguments));
  KeyedCollection* result = create_collection(realm, CellKind::Set);
  if (!sets.is_own_smaller()) {
    TRY(each_value(realm, TRY(sets.other_keys(realm)), [&](Value key) {
      if (collection_has(sets.own, key)) set_add(result, key);
    }));
    return result;
  }
  TableCursor cursor{sets.own->table};
  while (OrderedTable::Entry* entry = cursor.next()) {
    Value key = entry->key;
    if (TRY(sets.other_has(realm, key))) set_add(result, key);
  }
  return result;
}

Completion<Value> difference(Realm& realm, const Arguments& arguments) {
  Operands sets = TRY(Operands::read(realm, arguments));
  KeyedCollection* result = sets.copy_own(realm);
  if (!sets.is_own_smaller()) {
    TRY(each_value(realm, TRY(sets.other_keys(realm)), [&](Value key) { collection_delete(result, key); }));
    return result;
  }
  TableCursor cursor{result->table};
  while (OrderedTable::Entry* entry = cursor.next()) {
    Value key = entry->key;
    if (TRY(sets.other_has(realm, key))) collection_delete(result, key);
  }
  return result;
}

Completion<Value> symmetric_difference(Realm& realm, const Arguments& arguments) {
  Operands sets = TRY(Operands::read(realm, arguments));
  IteratorRecord keys = TRY(sets.other_keys(realm));
  KeyedCollection* result = sets.copy_own(realm);
  TRY(each_value(realm, keys, [&](Value key) {
    collection_has(sets.own, key) ? void(collection_delete(result, key)) : set_add(result, key);
  }));
  return result;
}

Completion<Value> is_subset_of(Realm& realm, const Arguments& arguments) {
  Operands sets = TRY(Operands::read(realm, arguments));
  return sets.is_own_smaller() ? all_own_keys(realm, sets, true) : Value::boolean(false);
}

Completion<Value> is_superset_of(Realm& realm, const Arguments& arguments) {
  Operands sets = TRY(Operands::read(realm, arguments));
  return sets.own->table->count() >= sets.other_size ? all_other_keys(realm, sets, true) : Value::boolean(false);
}

Completion<Value> is_disjoint_from(Realm& realm, const Arguments& arguments) {
  Operands sets = TRY(Operands::read(realm, arguments));
  return sets.is_own_smaller() ? all_own_keys(realm, sets, false) : all_other_keys(realm, sets, false);
}

}  // namespace

void set_up_set_algebra(Realm& realm) {
  define_methods(realm, realm.builtin(Builtin::SetPrototype),
                 {{"union", 1, set_union},
                  {"intersection", 1, intersection},
                  {"difference", 1, difference},
                  {"symmetricDifference", 1, symmetric_difference},
                  {"isSubsetOf", 1, is_subset_of},
                  {"isSupersetOf", 1, is_superset_of},
                  {"isDisjointFrom", 1, is_disjoint_from}});
}

}  // namespace hunch
