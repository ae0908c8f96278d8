// runtime/builtins/define.cpp: how the standard library's objects are filled when a realm is set up.
#include "runtime/builtins/define.h"

#include "runtime/objects/function_info.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

struct PrivateSlots : CustomCell {
  void trace(Tracer& tracer) { tracer.visit(symbols); }
  HeapField<Dictionary*> symbols;
};

String* function_name(Realm& realm, PropertyKey key, const char* prefix = nullptr) {
  if (key.is_string() && !prefix) return key.as_string();
  std::string name = prefix ? prefix : "";
  name += key.is_symbol() ? "[" + key.as_symbol()->description()->to_utf8() + "]" : key.as_string()->to_utf8();
  return realm.string(name);
}

Closure* create_closure(Realm& realm, PropertyKey key, const ScriptMethod& method, FunctionKind kind) {
  auto outline = std::make_shared<FunctionOutline>();
  outline->source = std::make_shared<Source>("builtin", std::u16string(method.source.begin(), method.source.end()),
                                             Source::Origin::Builtin);
  outline->name = function_name(realm, key)->to_utf16();
  outline->end = static_cast<SourceOffset>(method.source.size());
  outline->kind = kind;
  outline->is_strict = true;
  outline->is_async = method.source.starts_with("async");
  outline->is_generator = method.source.starts_with("function*") || method.source.starts_with("async function*");
  outline->length = method.length;
  return Closure::create(create_function_info(realm, std::move(outline)), realm.vm.empty_scope);
}

NativeFunction* create_method(Realm& realm, PropertyKey key, const NativeMethod& method) {
  NativeFunction* function = NativeFunction::create(realm, function_name(realm, key), method.length, method.code);
  function->known = method.known;
  return function;
}

void put_accessor(Realm& realm, Object* holder, PropertyKey key, Value getter, Value setter) {
  holder->put_own(key, realm.heap.make<Accessor>(getter, setter), {Attributes::configurable | Attributes::accessor});
}

void declare_internal(Realm& realm, PropertyKey name, Value value) {
  realm.declare_global_lexical(name, true)->set(value);
}

}  // namespace

Object* create_prototype(Realm& realm, Builtin which, Builtin parent) {
  Object* prototype = realm.make<Object>(realm.builtin(parent));
  prototype->become_watched();
  realm.set_builtin(which, prototype);
  return prototype;
}

Object* define_namespace(Realm& realm, const char* name) {
  Object* object = realm.make<Object>(realm.builtin(Builtin::ObjectPrototype));
  object->become_watched();
  define_to_string_tag(realm, object, name);
  define_value(realm, realm.global, name, object);
  return object;
}

NativeFunction* create_constructor(Realm& realm, const char* name, uint32_t length, NativeCode code, Object* prototype,
                                   Object* parent) {
  NativeFunction* constructor = NativeFunction::create(realm, realm.key(name).as_string(), length, code);
  constructor->is_constructor = true;
  constructor->become_watched();
  if (parent) constructor->set_prototype(parent);
  if (prototype) {
    prototype->become_watched();
    constructor->put_own(realm.names.prototype, prototype, Attributes::none());
    prototype->put_own(realm.names.constructor, constructor, Attributes::method());
  }
  return constructor;
}

NativeFunction* define_constructor(Realm& realm, const char* name, uint32_t length, NativeCode code, Object* prototype,
                                   Object* parent) {
  NativeFunction* constructor = create_constructor(realm, name, length, code, prototype, parent);
  define_value(realm, realm.global, PropertyKey::from_string(constructor->name), constructor);
  return constructor;
}

NativeFunction* define_method(Realm& realm, Object* holder, const NativeMethod& method, Attributes attributes) {
  PropertyKey key = method.name.key(realm);
  NativeFunction* function = create_method(realm, key, method);
  holder->put_own(key, function, attributes);
  return function;
}

void define_methods(Realm& realm, Object* holder, std::initializer_list<NativeMethod> methods) {
  for (const NativeMethod& method : methods) define_method(realm, holder, method);
}

Closure* create_script_function(Realm& realm, const ScriptMethod& method) {
  return create_closure(realm, method.name.key(realm), method, FunctionKind::Method);
}

Closure* define_script_method(Realm& realm, Object* holder, const ScriptMethod& method) {
  PropertyKey key = method.name.key(realm);
  Closure* closure = create_closure(realm, key, method, FunctionKind::Method);
  holder->put_own(key, closure, Attributes::method());
  return closure;
}

void define_script_methods(Realm& realm, Object* holder, std::initializer_list<ScriptMethod> methods) {
  for (const ScriptMethod& method : methods) define_script_method(realm, holder, method);
}

NativeFunction* define_getter(Realm& realm, Object* holder, BuiltinName name, NativeCode getter, KnownFunction known) {
  PropertyKey key = name.key(realm);
  NativeFunction* function = NativeFunction::create(realm, function_name(realm, key, "get "), 0, getter);
  function->known = known;
  put_accessor(realm, holder, key, function, Value::undefined());
  return function;
}

void define_accessor(Realm& realm, Object* holder, BuiltinName name, NativeCode getter, NativeCode setter) {
  PropertyKey key = name.key(realm);
  NativeFunction* get = NativeFunction::create(realm, function_name(realm, key, "get "), 0, getter);
  NativeFunction* set = NativeFunction::create(realm, function_name(realm, key, "set "), 1, setter);
  put_accessor(realm, holder, key, get, set);
}

void define_value(Realm& realm, Object* holder, BuiltinName name, Value value, Attributes attributes) {
  holder->put_own(name.key(realm), value, attributes);
}

void define_to_string_tag(Realm& realm, Object* holder, const char* tag) {
  holder->put_own(realm.symbols.toStringTag, realm.key(tag).as_string(), Attributes::only_configurable());
}

void define_species(Realm& realm, Object* constructor) {
  define_getter(realm, constructor, realm.symbols.species, return_receiver);
}

void define_internal(Realm& realm, const char* name, Value value) { declare_internal(realm, realm.key(name), value); }

Value find_internal(Realm& realm, const char* name) { return realm.find_global_lexical(realm.key(name))->value(); }

void define_internal_functions(Realm& realm, std::initializer_list<NativeMethod> functions) {
  for (const NativeMethod& function : functions) {
    PropertyKey key = function.name.key(realm);
    declare_internal(realm, key, create_method(realm, key, function));
  }
}

void define_internal_scripts(Realm& realm, std::initializer_list<ScriptMethod> functions) {
  for (const ScriptMethod& function : functions) {
    PropertyKey key = function.name.key(realm);
    declare_internal(realm, key, create_closure(realm, key, function, FunctionKind::Method));
  }
}

void define_internal_constructor(Realm& realm, const ScriptMethod& constructor, Object* prototype) {
  PropertyKey key = constructor.name.key(realm);
  Closure* closure = create_closure(realm, key, constructor, FunctionKind::Normal);
  closure->put_own(realm.names.prototype, prototype, {Attributes::writable});
  declare_internal(realm, key, closure);
}

PropertyKey private_slot(Vm& vm, const char* name) {
  auto& slots = vm.state<PrivateSlots>();
  if (!slots.symbols) slots.symbols.set(&slots, Dictionary::create(vm.heap, 32));
  PropertyKey key = PropertyKey::from_utf8(vm, name);
  if (Dictionary::Entry* entry = slots.symbols->find(key)) return entry->value.as_symbol();
  Symbol* symbol = Symbol::create(vm, key.as_string(), Symbol::Role::Private);
  slots.symbols.set(&slots, slots.symbols->add(key, symbol, Attributes::none()));
  return symbol;
}

void define_private_slots(Realm& realm, std::initializer_list<const char*> names) {
  for (const char* name : names) define_internal(realm, name, private_slot(realm.vm, name).as_symbol());
}

Thrown throw_incompatible_receiver(Realm& realm, const Arguments& arguments, const char* class_name) {
  std::string name = arguments.callee->name->to_utf8();
  std::string prefix;
  if (name.starts_with("get ") || name.starts_with("set ")) {
    prefix = name.substr(0, 4);
    name.erase(0, 4);
  }
  return throw_type_error(realm, "Method " + prefix + class_name + (name.starts_with('[') ? "" : ".") + name +
                                     " called on incompatible receiver " + describe_value(arguments.receiver));
}

Thrown throw_requires_new(Realm& realm, const Arguments& arguments) {
  return throw_type_error(realm, "Constructor " + arguments.callee->name->to_utf8() + " requires 'new'");
}

Completion<Object*> prototype_for_new(Realm& realm, const Arguments& arguments, Builtin fallback) {
  if (arguments.new_target == Value(arguments.callee)) return realm.builtin(fallback);
  if (arguments.new_target.is_undefined()) return throw_requires_new(realm, arguments);
  return get_prototype_from_constructor(realm, arguments.new_target, fallback);
}

Completion<> require_callable(Realm& realm, Value value) {
  if (value.is_callable()) return {};
  return throw_type_error(realm, describe_value(value) + " is not a function");
}

Completion<Value> return_receiver(Realm&, const Arguments& arguments) { return arguments.receiver; }

}  // namespace hunch
