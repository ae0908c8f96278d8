// runtime/builtins/iterator.cpp: the Iterator constructor, and what builtin source uses to drive iterators.
// https://tc39.es/ecma262/#sec-iterator-objects
#include "runtime/builtins/define.h"
#include "runtime/builtins/iterator.js.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/operators.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

Completion<Value> iterator_constructor(Realm& realm, const Arguments& arguments) {
  if (arguments.new_target == Value(arguments.callee)) {
    return throw_type_error(realm, "Abstract class Iterator not directly constructable");
  }
  return realm.make_object(TRY(prototype_for_new(realm, arguments, Builtin::IteratorPrototype)));
}

// https://tc39.es/ecma262/#sec-SetterThatIgnoresPrototypeProperties
Completion<Value> set_on_heir(Realm& realm, const Arguments& arguments, PropertyKey key) {
  if (!arguments.receiver.is_object() || arguments.receiver == Value(realm.builtin(Builtin::IteratorPrototype))) {
    return throw_incompatible_receiver(realm, arguments, "Iterator.prototype");
  }
  Object* heir = arguments.receiver.as_object();
  bool is_present = TRY(has_own_property(realm, heir, key));
  TRY((is_present ? set_or_throw : create_data_property_or_throw)(realm, heir, key, arguments[0]));
  return Value::undefined();
}

Completion<Value> get_constructor(Realm& realm, const Arguments&) { return realm.builtin(Builtin::Iterator); }
Completion<Value> set_constructor(Realm& realm, const Arguments& arguments) {
  return set_on_heir(realm, arguments, realm.names.constructor);
}
Completion<Value> get_tag(Realm& realm, const Arguments&) { return realm.string("Iterator"); }
Completion<Value> set_tag(Realm& realm, const Arguments& arguments) {
  return set_on_heir(realm, arguments, realm.symbols.toStringTag);
}

Completion<Value> dispose(Realm& realm, const Arguments& arguments) {
  Value method = TRY(get_method(realm, arguments.receiver, realm.names.return_));
  if (!method.is_undefined()) TRY(call(realm, method, arguments.receiver));
  return Value::undefined();
}

Completion<Value> internal_get_method(Realm& realm, const Arguments& arguments) {
  Value name = arguments[1];
  return get_method(realm, arguments[0],
                    name.is_symbol() ? name.as_symbol() : PropertyKey::from_string(name.as_string()));
}

Completion<Value> internal_close(Realm& realm, const Arguments& arguments) {
  TRY(iterator_close(realm, arguments[0].as_object()));
  return Value::undefined();
}

Completion<Value> internal_close_and_throw(Realm& realm, const Arguments& arguments) {
  static_cast<void>(realm.vm.throw_value(arguments[1]));
  return iterator_close_on_throw(realm, arguments[0].as_object());
}

Completion<Value> internal_is_iterator(Realm& realm, const Arguments& arguments) {
  return Value::boolean(TRY(ordinary_has_instance(realm, realm.builtin(Builtin::Iterator), arguments[0])));
}

// `new %Iterable(iterator)` lets a `for` loop drive an iterator that need not be iterable itself.
void define_iterable(Realm& realm) {
  Object* prototype = realm.make<Object>(nullptr);
  define_script_method(realm, prototype, {realm.symbols.iterator, 0, js::iteratorOfIterable});
  define_internal_constructor(realm, {"%Iterable", 1, js::Iterable}, prototype);
}

}  // namespace

void set_up_iterator(Realm& realm) {
  Object* prototype = create_prototype(realm, Builtin::IteratorPrototype);
  Object* constructor = define_constructor(realm, "Iterator", 0, iterator_constructor, prototype);
  realm.set_builtin(Builtin::Iterator, constructor);
  define_script_method(realm, constructor, {"from", 1, js::from});
  define_accessor(realm, prototype, realm.names.constructor, get_constructor, set_constructor);
  define_accessor(realm, prototype, realm.symbols.toStringTag, get_tag, set_tag);
  define_script_method(realm, prototype, {realm.symbols.iterator, 0, js::itself});
  define_method(realm, prototype, {realm.symbols.dispose, 0, dispose});

  Object* wrappers = create_prototype(realm, Builtin::WrapForValidIteratorPrototype, Builtin::IteratorPrototype);
  define_script_methods(realm, wrappers, {{"next", 0, js::wrapperNext}, {"return", 0, js::wrapperReturn}});
  define_private_slots(realm, {"#wrapped", "#next"});
  define_internal_constructor(realm, {"%IteratorWrapper", 2, js::IteratorWrapper}, wrappers);

  define_internal(realm, "%end", Symbol::create(realm.vm, nullptr));
  define_internal(realm, "%asyncIteratorSymbol", realm.symbols.asyncIterator.as_symbol());
  define_internal_functions(realm, {{"%GetMethod", 2, internal_get_method},
                                    {"%Close", 1, internal_close},
                                    {"%CloseAndThrow", 2, internal_close_and_throw},
                                    {"%IsIterator", 1, internal_is_iterator}});
  define_internal_scripts(realm, {{"%Step", 2, js::step}, {"%GetFlattenable", 2, js::getFlattenable}});
  define_iterable(realm);
}

}  // namespace hunch
