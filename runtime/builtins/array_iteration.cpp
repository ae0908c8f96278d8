// runtime/builtins/array_iteration.cpp: the methods of Array.prototype that call back or iterate.
// They are written in JavaScript, so that the optimizer inlines them and their callbacks like any function.
#include "runtime/builtins/array_iteration.js.h"
#include "runtime/builtins/array_like.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

Completion<Value> species_array(Realm& realm, const Arguments& arguments) {
  auto length = static_cast<uint64_t>(arguments[1].as_number());
  return TRY(array_species_create(realm, arguments[0].as_object(), length)).object;
}

}  // namespace

void set_up_array_iteration(Realm& realm) {
  Object* iterators = create_prototype(realm, Builtin::ArrayIteratorPrototype, Builtin::IteratorPrototype);
  realm.set_builtin(Builtin::ArrayIteratorNext, define_script_method(realm, iterators, {"next", 0, js::next}));
  define_to_string_tag(realm, iterators, "Array Iterator");
  define_private_slots(realm, {"#array", "#index", "#kind", "#isTyped"});
  define_internal_constructor(realm, {"%ArrayIterator", 3, js::ArrayIterator}, iterators);
  define_internal_functions(realm, {{"%SpeciesArray", 2, species_array}});

  Object* prototype = realm.builtin(Builtin::ArrayPrototype);
  define_script_methods(realm, prototype,
                        {{"at", 1, js::at},
                         {"every", 1, js::every},
                         {"find", 1, js::find},
                         {"findIndex", 1, js::findIndex},
                         {"findLast", 1, js::findLast},
                         {"findLastIndex", 1, js::findLastIndex},
                         {"forEach", 1, js::forEach},
                         {"reduce", 1, js::reduce},
                         {"reduceRight", 1, js::reduceRight},
                         {"some", 1, js::some},
                         {"filter", 1, js::filter},
                         {"flatMap", 1, js::flatMap},
                         {"map", 1, js::map},
                         {"entries", 0, js::entries},
                         {"keys", 0, js::keys}});
  Object* values = define_script_method(realm, prototype, {"values", 0, js::values});
  realm.set_builtin(Builtin::ArrayValues, values);
  define_value(realm, prototype, realm.symbols.iterator, values);
}

}  // namespace hunch
