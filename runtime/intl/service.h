// runtime/intl/service.h: turns a plain C++ class, such as Collator, into one of Intl's constructors. The class has:
//
//   static constexpr const char* name                          "Collator"
//   static Completion<T> create(Realm&, Value, Value)          from the constructor's two arguments
//   static void define_prototype(Realm&, Object* prototype)    adds its own methods
//   void describe(Record&) const                               if it has `resolvedOptions` and `supportedLocalesOf`
//   static constexpr uint32_t length                           if the constructor's is not 0
//   static constexpr WithoutNew without_new                    if it can be called as a function
#pragma once

#include "runtime/builtins/define.h"
#include "runtime/intl/cache.h"
#include "runtime/intl/locales.h"
#include "runtime/operations/call.h"
#include "runtime/operations/properties.h"

namespace hunch::intl {

enum class WithoutNew : uint8_t {
  Throws,
  Constructs,
  ConstructsOrAdopts,  // A receiver that inherits from the prototype is made to stand for the new object.
};

template <class T>
constexpr WithoutNew behavior_without_new() {
  if constexpr (requires { T::without_new; }) return T::without_new;
  return WithoutNew::Throws;
}

template <class T>
struct Instance : CustomObject {
  Instance(Shape* shape, T value) : CustomObject(shape), value(std::move(value)) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(bound_function);
  }

  const T value;
  HeapField<Object*> bound_function;  // `format` or `compare`, once it has been asked for.
};

// A realm's constructor and prototype for T.
template <class T>
struct Service : CustomCell {
  void set_up(Realm& realm);
  void trace(Tracer& tracer) { tracer.visit_all(constructor, prototype); }

  HeapField<Object*> constructor;
  HeapField<Object*> prototype;
};

// https://tc39.es/ecma402/#sec-chainnumberformat and https://tc39.es/ecma402/#sec-unwrapnumberformat
Completion<Value> adopt_receiver(Realm& realm, Object* constructor, Value receiver, Object* instance);
Completion<Value> find_adopted(Realm& realm, Object* constructor, Value receiver);

[[gnu::cold]] Thrown throw_not_instance(Realm& realm, const Arguments& arguments, const char* name);
// Of a range, which is the first two arguments.
Completion<> require_both_ends(Realm& realm, const Arguments& arguments);

template <class T>
Completion<const T*> receiver_of(Realm& realm, const Arguments& arguments) {
  if (auto* instance = arguments.receiver.try_as<Instance<T>>()) return &instance->value;
  return throw_not_instance(realm, arguments, T::name);
}

// The same, but a receiver that was adopted counts too.
template <class T>
Completion<Instance<T>*> unwrap_receiver(Realm& realm, const Arguments& arguments) {
  Value receiver = arguments.receiver;
  if (behavior_without_new<T>() == WithoutNew::ConstructsOrAdopts && !receiver.try_as<Instance<T>>()) {
    receiver = TRY(find_adopted(realm, realm.state<Service<T>>().constructor, receiver));
  }
  if (auto* instance = receiver.try_as<Instance<T>>()) return instance;
  return throw_not_instance(realm, arguments, T::name);
}

// The getter of `format` or `compare`. `code` finds its T with `bound_of`.
template <class T, NativeCode code, uint32_t length>
Completion<Value> get_bound_function(Realm& realm, const Arguments& arguments) {
  Instance<T>* instance = TRY(unwrap_receiver<T>(realm, arguments));
  if (!instance->bound_function) {
    instance->bound_function.set(instance,
                                 NativeFunction::create(realm, realm.vm.empty_string, length, code, instance));
  }
  return instance->bound_function.get();
}

template <class T>
const T& bound_of(const Arguments& arguments) {
  return arguments.callee->data.get().as<Instance<T>>()->value;
}

template <class T>
Completion<Object*> prototype_for(Realm& realm, Value new_target) {
  if (new_target.is_undefined()) return realm.state<Service<T>>().prototype.get();
  Value prototype = TRY(get(realm, new_target.as_object(), realm.names.prototype));
  if (prototype.is_object()) return prototype.as_object();
  Realm* home = TRY(get_function_realm(realm, new_target.as_object()));
  return home->state<Service<T>>().prototype.get();
}

template <class T>
Completion<Value> construct_instance(Realm& realm, const Arguments& arguments) {
  bool is_call = arguments.new_target.is_undefined();
  if (is_call && behavior_without_new<T>() == WithoutNew::Throws) return throw_requires_new(realm, arguments);
  Object* prototype = TRY(prototype_for<T>(realm, arguments.new_target));
  T value = TRY(T::create(realm, arguments[0], arguments[1]));
  Object* instance = realm.make<Instance<T>>(prototype, std::move(value));
  if (!is_call || behavior_without_new<T>() != WithoutNew::ConstructsOrAdopts) return instance;
  return adopt_receiver(realm, arguments.callee, arguments.receiver, instance);
}

template <class T>
Completion<Value> resolved_options(Realm& realm, const Arguments& arguments) {
  Instance<T>* instance = TRY(unwrap_receiver<T>(realm, arguments));
  Record record(realm);
  instance->value.describe(record);
  return record.object;
}

template <class T>
void Service<T>::set_up(Realm& realm) {
  uint32_t length = 0;
  if constexpr (requires { T::length; }) length = T::length;
  prototype.set(this, realm.make<Object>(realm.builtin(Builtin::ObjectPrototype)));
  constructor.set(this, create_constructor(realm, T::name, length, construct_instance<T>, prototype));
  if constexpr (requires { &T::describe; }) {
    define_method(realm, constructor, {"supportedLocalesOf", 1, supported_locales_of});
    define_method(realm, prototype, {"resolvedOptions", 0, resolved_options<T>});
  }
  T::define_prototype(realm, prototype);
  define_to_string_tag(realm, prototype, (std::string("Intl.") + T::name).c_str());
}

// Calls `use(const T&)`, which runs no JavaScript, for a method such as `toLocaleString`. Without options, making a T
// has no effect that a script could see. So the last such one is kept, for the next call with the same locale.
template <class T, class Use>
std::invoke_result_t<Use, const T&> use_once(Realm& realm, Value locales, Value options, Use use) {
  if (!options.is_undefined() || !(locales.is_undefined() || locales.is_string())) {
    return use(TRY(T::create(realm, locales, options)));
  }
  struct Last : CustomCell {
    void trace(Tracer& tracer) { tracer.visit(locales); }
    HeapField<Value> locales{Value::hole()};
    T made;
  };
  Last& last = realm.vm.state<Last>();
  if (last.locales.get() != locales) {
    last.made = TRY(T::create(realm, locales, options));
    last.locales.set(&last, locales);
  }
  return use(last.made);
}

template <class T>
void define_service(Realm& realm, Object* intl) {
  define_value(realm, intl, T::name, realm.state<Service<T>>().constructor.get());
}

void define_collator(Realm& realm, Object* intl);
void define_date_time_format(Realm& realm, Object* intl);
void define_display_names(Realm& realm, Object* intl);
void define_duration_format(Realm& realm, Object* intl);
void define_list_format(Realm& realm, Object* intl);
void define_locale(Realm& realm, Object* intl);
void define_number_format(Realm& realm, Object* intl);
void define_plural_rules(Realm& realm, Object* intl);
void define_relative_time_format(Realm& realm, Object* intl);
void define_segmenter(Realm& realm, Object* intl);

}  // namespace hunch::intl
