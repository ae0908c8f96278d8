// runtime/operations/species.h: which class a builtin method makes its result with.
#pragma once

#include "runtime/builtins/define.h"

namespace hunch {

// https://tc39.es/ecma262/#sec-speciesconstructor
Completion<Object*> species_constructor(Realm& realm, Object* object, Builtin fallback);

// The two properties that those steps read for a plain instance of a builtin class. A realm has one of these for each
// class that asks. A cell that is out of date holds the hole.
template <Builtin constructor_name, Builtin prototype_name>
struct SpeciesCells : CustomCell {
  // Whether the steps give the class itself, and no script could notice them.
  bool are_untouched(Realm& realm) {
    Object* function = realm.builtin(constructor_name);
    if (!constructor || constructor->value().is_hole())
      constructor.set(this, realm.builtin(prototype_name)->find_cell(realm.names.constructor));
    if (!constructor || constructor->value() != Value(function)) return false;
    if (!species || species->value().is_hole()) species.set(this, function->find_cell(realm.symbols.species));
    if (!species || !species->attributes().is_accessor()) return false;
    auto* getter = species->value().template as<Accessor>()->getter.template try_as<NativeFunction>();
    return getter && getter->code == return_receiver;
  }
  void trace(Tracer& tracer) { tracer.visit_all(constructor, species); }

  HeapField<PropertyCell*> constructor;
  HeapField<PropertyCell*> species;
};

}  // namespace hunch
